#pragma once

#include <array>
#include <cstdint>

#include "s3dref/precision.h"

// A GPU that is as wrong as the specifications let it be. It shares no code with the ranges, nor with the
// rasterizer's rules, which the ranges use. Numbered sources are sections of Direct3D 11.3.
namespace s3dref::test::legal {

using Vector = std::array<double, 4>;

enum class Rounding : std::uint8_t { nearest, up, down, towardZero };

struct Format {
  int bits = 23;
  double smallest = 0x1p-126;
  double largest = 0x1.fffffep127;

  double round(double value, Rounding rounding) const;
  double lastPlaceOf(double value) const;
};

inline constexpr Format kHalf = {10, 0x1p-14, 65504};

// How long a step of the texture coordinates is taken to be.
enum class Length : std::uint8_t { euclidean, ellipse, largest, largestAndThird, sum, sumTimesRootTwo };

// A lean is added to a number of steps before it goes to the nearest whole one.
struct Liberties {
  // As `snapped`, but an erratic GPU leans by the value, either this way or the other.
  double converted(double value, double steps, double lean, double otherLean) const;
  int signFor(double value) const;

  bool isDirect3D = false;
  bool isMobile = false;
  std::uint64_t seed = 0;  // for what a compiler decides anew for each program

  Format vertexFormat = {};
  Format fragmentFormat = {};
  Format varyingFormat = {};
  Rounding rounding = Rounding::nearest;
  int errorSign = 0;  // of inexact functions; 0: it varies with the argument
  bool isErratic = false;
  bool fineDerivatives = false;
  int coarsePixel = 0;  // whose row and column give the quad's derivatives
  bool kilEndsPixel = false;

  bool upsideDown = false;
  bool ownsLeftEdges = true;
  double guardBand = 1;
  int subPixelSteps = 256;
  double positionLean = 0;
  bool usesFloatPlanes = false;  // from the screen's corner, and clips in floats
  bool scattersSamples = false;
  int depthBits = 24;  // 0: a float

  bool keepsEightBits = false;
  bool truncatesUploads = false;
  int subTexelSteps = 256;
  double texelLean = 0;
  double mixLean = 0;
  bool cutsNearestCoordinates = false;  // to 16 fraction bits
  bool stepsAroundCubeEdges = false;
  bool roundsMixes = false;
  bool cubesHaveSeams = false;
  Length length = Length::euclidean;
  int cubeLodPixel = -1;  // -1: each has its own
  int lodSteps = 256;
  double lodLean = 0;
  double largestBias = 16;
  bool ignoresAnisotropy = false;
  bool raisesMinorAxis = false;

  double colourLean = 0;
  bool blendsInLevels = false;
  bool narrowsTargets = false;
};

Liberties libertiesOf(Precision precision, int subPixelBits, std::uint64_t seed);
// A desktop GPU whose liberties pull together. Four seeds in a row give the opposite corners.
Liberties extremeLibertiesOf(int subPixelBits, std::uint64_t seed);

std::uint64_t scrambled(std::uint64_t value);
double snapped(double value, double steps, double lean);

}  // namespace s3dref::test::legal
