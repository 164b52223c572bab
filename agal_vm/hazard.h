#pragma once

#include <cstdint>

namespace s3dref::agal {

// An operation that we define and GPUs do not, or not alike.
enum class Hazard : std::uint8_t {
  negativeRoot,       // sqt or rsq of a negative number
  negativePowerBase,  // pow of a negative number
  zeroPowerBase,      // pow of 0 with an exponent of 0 or less
  logOfNonPositive,   // log of 0 or less
  divisionByZero,     // div, rcp or rsq of 0, or nrm of a zero vector
  indexOutOfRange,    // an indirect read outside the constants
  fractionalIndex,    // an indirect read whose index GPUs round or truncate to different registers
  nanOutput,          // NaN written to op, oc or od
};

}  // namespace s3dref::agal
