#pragma once

#include <cstdint>

#include "oracle/gpu/gpu_model.h"

// How far a conformant GPU may stray. docs/oracle.md gives the source of each figure; none may be changed to
// make a frame pass.
namespace s3dref::oracle::range {

struct FloatFormat {
  int fractionBits;
  double smallest;  // anything nearer to 0 may become 0
  double largest;
};

inline constexpr FloatFormat kFloat32 = {23, 0x1p-126, 0x1.fffffep127};
inline constexpr FloatFormat kHalfFloat = {10, 0x1p-14, 65504};
inline constexpr FloatFormat kMediumFloat = {10, 0x1p-14, 0x1p14};

// The errors of opcodes, in units of the last place: one is 2^-fractionBits of the result.
struct OpcodeErrors {
  double divide;
  double reciprocal;  // also rsq
  double squareRoot;
  double exponential;
  double exponentialGrowth;  // more, for each unit of the argument's size
  double logarithm;          // of 1, where the result is smaller
  bool extremesMayBeNan;     // min and max may give either source, if one is NaN
};

inline constexpr OpcodeErrors kDirect3DErrors = {1.5, 4, 1, 4, 0, 4, false};
inline constexpr OpcodeErrors kVulkanErrors = {2.5, 4, 4.5, 4, 2, 4, true};
inline constexpr double kSineError = 0.0008;
inline constexpr double kLargestSineAngle = 314.16;

// Direct3D's tolerance for every conversion to fixed point, in steps.
inline constexpr double kSnapTolerance = 0.6;
inline constexpr double kEitherNeighbour = 0.999;

// Float32 roundings between a vertex and a pixel, in units of the last place.
inline constexpr double kInterpolationError = 8;
inline constexpr double kClippingError = 2;

// A driver's estimate of how far a step of the texture coordinates goes.
enum class StepLength : std::uint8_t { euclidean, fromLargestComponent, anyOfVulkans };

struct Allowances {
  FloatFormat fragmentFormat = kFloat32;
  OpcodeErrors opcodes = kVulkanErrors;
  double colourTolerance = kEitherNeighbour;
  double depthError = 0x1p-22;  // beyond that of the interpolated position
  int subPixelSteps = 256;
  bool mayKeepFinerPositions = true;
  bool linesAreExact = false;
  int subTexelSteps = 256;
  bool filterRoundsEachMix = true;
  int lodSteps = 16;
  StepLength stepLength = StepLength::fromLargestComponent;
};

inline Allowances allowancesOf(const GpuModel& gpu) {
  Allowances allowed;
  allowed.subPixelSteps = 1 << gpu.subPixelBits;
  if (gpu.precision == Precision::strict) {
    allowed.opcodes = kDirect3DErrors;
    allowed.colourTolerance = kSnapTolerance;
    allowed.mayKeepFinerPositions = false;
    allowed.linesAreExact = true;
    allowed.filterRoundsEachMix = false;
    allowed.lodSteps = 256;
    allowed.stepLength = StepLength::euclidean;
  } else if (gpu.precision == Precision::mobile) {
    allowed.fragmentFormat = kMediumFloat;
    allowed.depthError = 0x1p-16;
    allowed.subTexelSteps = 16;
    allowed.stepLength = StepLength::anyOfVulkans;
  }
  return allowed;
}

}  // namespace s3dref::oracle::range
