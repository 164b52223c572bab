#pragma once

#include <cstdint>

namespace s3dref {

// Which GPUs count as conformant. docs/oracle.md has the allowances of each.
enum class Precision : std::uint8_t { strict, desktop, mobile };

}  // namespace s3dref
