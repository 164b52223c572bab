#pragma once

#include <cstdint>
#include <numbers>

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
// The least that OpenGL ES 2 asks of highp and mediump.
inline constexpr FloatFormat kHighFloat = {16, 0x1p-62, 0x1p62};
inline constexpr FloatFormat kMediumFloat = {10, 0x1p-14, 0x1p14};

inline constexpr double kSineError = 0.0008;

// The errors of opcodes, in units of the last place: one is 2^-fractionBits of the result.
struct OpcodeErrors {
  double divide = 2.5;
  double reciprocal = 4;  // also rsq
  double squareRoot = 4.5;
  double exponential = 4;
  double exponentialGrowth = 2;  // more, for each unit of the argument's size
  double logarithm = 4;
  double smallLogarithm = 4;  // these two are in last places of 1
  double sine = 4;            // if that is more than kSineError
  double largestSineAngle = 314.16;
  bool dividesExactlyByOne = true;
  bool extremesMayBeNan = true;  // min and max may give either source, if one is NaN
  bool hasInfinities = false;    // as IEEE 754 has them, from a zero
};

inline constexpr OpcodeErrors kDirect3DErrors = {
    .divide = 1.5, .squareRoot = 1, .exponentialGrowth = 0, .extremesMayBeNan = false, .hasInfinities = true};
inline constexpr OpcodeErrors kVulkanErrors = {};
inline constexpr OpcodeErrors kMobileErrors = {
    .smallLogarithm = 8, .sine = 8, .largestSineAngle = std::numbers::pi, .dividesExactlyByOne = false};

// Direct3D's tolerance for every conversion to fixed point, in steps.
inline constexpr double kSnapTolerance = 0.6;
inline constexpr double kAnyRounding = 1 - 0x1p-20;
// The same for a colour, whose whole levels are exact although a float does not hold them.
inline constexpr double kEitherNeighbour = 0.999;

// Float32 roundings between a vertex and a pixel, in units of the last place.
inline constexpr double kInterpolationError = 8;
inline constexpr double kClippingError = 2;

// What two draws must share for the same inexact arithmetic to give them the same positions.
enum class Invariance : std::uint8_t { nothing, vertexProgram, bothPrograms };

struct Allowances {
  FloatFormat vertexFormat = kFloat32;
  FloatFormat fragmentFormat = kFloat32;
  FloatFormat varyingFormat = kFloat32;  // at the vertices, and as they are interpolated
  OpcodeErrors opcodes = kVulkanErrors;
  Invariance invariance = Invariance::bothPrograms;
  bool kilMaySpoilDerivatives = true;

  int subPixelSteps = 256;
  double positionTolerance = kSnapTolerance;
  bool mayKeepFinerPositions = true;
  bool clippingMayCutBorder = true;  // with no guard band, and a rule that leaves out a sample on that edge
  bool linesAreExact = false;
  bool samplesMayLieAnywhere = false;
  double depthError = 0x1p-22;  // beyond that of the interpolated position
  double colourTolerance = kEitherNeighbour;

  bool uploadsMayKeepEightBits = true;
  int subTexelSteps = 256;
  double samplerTolerance = kSnapTolerance;  // also of the level of detail
  bool nearestMayCutCoordinates = true;      // to 16 fraction bits, which only a rectangle texture shows
  bool filterRoundsEachMix = true;
  bool cubesMayHaveSeams = true;
  bool cubesMayShareLevels = true;  // among the pixels of a quad
  bool cubesMayStepAroundEdges = true;

  // A step of the texture coordinates may count as no longer than its largest component, or as long as this
  // times the sum of its components.
  bool stepMayBeLargestComponent = true;
  double stepTimesSum = 1;
  int lodSteps = 16;
  double largestBias = 16;            // one beyond it may be clamped
  bool anisotropyMayBeFinest = true;  // it may take all its taps, or more, whatever the footprint
  bool anisotropyMayBeIgnored = false;
};

inline Allowances allowancesOf(const GpuModel& gpu) {
  Allowances allowed;
  allowed.subPixelSteps = 1 << gpu.subPixelBits;
  if (gpu.precision == Precision::strict) {
    allowed.opcodes = kDirect3DErrors;
    allowed.invariance = Invariance::vertexProgram;
    allowed.kilMaySpoilDerivatives = false;
    allowed.mayKeepFinerPositions = false;
    allowed.clippingMayCutBorder = false;
    allowed.linesAreExact = true;
    allowed.colourTolerance = kSnapTolerance;
    allowed.uploadsMayKeepEightBits = false;
    allowed.nearestMayCutCoordinates = false;
    allowed.filterRoundsEachMix = false;
    allowed.cubesMayHaveSeams = false;
    allowed.cubesMayStepAroundEdges = false;
    allowed.stepMayBeLargestComponent = false;
    allowed.stepTimesSum = 0;
    allowed.lodSteps = 256;
    allowed.anisotropyMayBeFinest = false;
  } else if (gpu.precision == Precision::mobile) {
    allowed.vertexFormat = kHighFloat;
    allowed.fragmentFormat = allowed.varyingFormat = kMediumFloat;
    allowed.opcodes = kMobileErrors;
    allowed.positionTolerance = allowed.samplerTolerance = kAnyRounding;
    allowed.samplesMayLieAnywhere = true;
    allowed.depthError = 1.0 / 65535;
    allowed.subTexelSteps = 16;
    allowed.stepTimesSum = std::numbers::sqrt2;
    allowed.largestBias = 2;
    allowed.anisotropyMayBeIgnored = true;
  }
  return allowed;
}

}  // namespace s3dref::oracle::range
