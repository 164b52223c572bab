#include "tests/legal_gpu/gpu/liberties.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>
#include <vector>

namespace s3dref::test::legal {

double Format::lastPlaceOf(double value) const {
  const auto leading = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & 0x7FFULL << 52);
  return leading / (1 << bits);
}

double Format::round(double value, Rounding rounding) const {
  if (!std::isfinite(value)) return value;
  if (std::abs(value) < smallest) return std::copysign(0.0, value);
  const double place = lastPlaceOf(value);
  const double places = std::abs(value) / place;
  const bool outwards = rounding == (value > 0 ? Rounding::up : Rounding::down);
  double whole = places + 0x1p52 - 0x1p52;
  if (rounding != Rounding::nearest && whole != places && (whole > places) != outwards)
    whole += outwards ? 1 : -1;
  const double overflow = outwards || rounding == Rounding::nearest ? HUGE_VAL : largest;
  return std::copysign(whole * place > largest ? overflow : whole * place, value);
}

std::uint64_t scrambled(std::uint64_t value) {
  for (int round = 0; round < 3; ++round) value = (value ^ value >> 31) * 0x9E3779B97F4A7C15 + 1;
  return value >> 16;
}

double snapped(double value, double steps, double lean) {
  return std::floor(value * steps + 0.5 + lean) / steps;
}

int Liberties::signFor(double value) const {
  return scrambled(std::bit_cast<std::uint64_t>(value + 0.0) ^ scrambled(seed)) % 2 == 0 ? 1 : -1;
}

double Liberties::converted(double value, double steps, double lean, double otherLean) const {
  return snapped(value, steps, isErratic && signFor(value) < 0 ? otherLean : lean);
}

Liberties libertiesOf(Precision precision, int subPixelBits, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto oneOf = [&]<class T>(std::initializer_list<T> choices) {
    return choices.begin()[random() % choices.size()];
  };
  const auto perhaps = [&] { return oneOf({false, true}); };
  // Direct3D lets a conversion be 0.6 of a step out (3.2.3.6, 3.2.4.1). Vulkan and OpenGL do not say how to
  // round.
  const auto slightLean = [&] { return oneOf({-0.099, 0.0, 0.099}); };
  const auto anyLean = [&] { return oneOf({-0.498, 0.498}); };

  Liberties gpu = {
      .isDirect3D = precision == Precision::strict, .isMobile = precision == Precision::mobile, .seed = seed};
  gpu.errorSign = oneOf({-1, 0, 1});
  gpu.isErratic = gpu.errorSign == 0;
  gpu.usesFloatPlanes = scrambled(seed) % 2 == 0;
  gpu.fineDerivatives = perhaps();  // 16.8
  gpu.coarsePixel = oneOf({0, 1, 2, 3});
  gpu.upsideDown = perhaps();
  gpu.guardBand = oneOf({1.0, 1.5, 8.0});  // 15.4
  gpu.subPixelSteps = 1 << subPixelBits;
  gpu.positionLean = slightLean();
  gpu.depthBits = oneOf({0, 24});
  gpu.truncatesUploads = perhaps();
  gpu.texelLean = slightLean();                              // 7.18.16.1
  gpu.length = oneOf({Length::euclidean, Length::ellipse});  // 7.18.11
  gpu.raisesMinorAxis = perhaps();
  gpu.cubeLodPixel = oneOf({-1, 0, 3});  // 22.4.15
  gpu.lodLean = slightLean();
  gpu.colourLean = slightLean();
  gpu.blendsInLevels = perhaps();  // 17.5
  gpu.narrowsTargets = perhaps();
  if (gpu.isDirect3D) return gpu;

  // Desktop hardware is built for Direct3D, so it keeps that API's bits under the others.
  gpu.rounding = oneOf({Rounding::nearest, Rounding::up, Rounding::down, Rounding::towardZero});
  gpu.kilEndsPixel = perhaps();  // GLSL, "Jumps"
  gpu.ownsLeftEdges = perhaps();
  gpu.subPixelSteps *= oneOf({1, 1, 16});
  gpu.keepsEightBits = perhaps();
  gpu.roundsMixes = perhaps();
  gpu.cutsNearestCoordinates = gpu.keepsEightBits;
  gpu.cubesHaveSeams = perhaps();
  gpu.stepsAroundCubeEdges = gpu.cubeLodPixel == 0;
  gpu.length = oneOf({gpu.length, Length::largest, Length::largestAndThird, Length::sum});  // OpenGL's bounds
  gpu.lodSteps = oneOf({16, 256});
  gpu.lodLean = oneOf({-0.498, gpu.lodLean});
  gpu.colourLean = anyLean();
  gpu.mixLean = gpu.colourLean < 0 ? gpu.colourLean : 0;  // a filter in integers that drops the low bits
  if (!gpu.isMobile) return gpu;

  // Vulkan's "Required Limits" and "Scale Factor Operation", and the precision qualifiers of GLSL ES.
  gpu.vertexFormat = oneOf({Format(), Format{16, 0x1p-62, 0x1p62}});
  gpu.fragmentFormat = oneOf({Format(), kHalf, Format{10, 0x1p-14, 0x1p14}});
  gpu.varyingFormat = oneOf({Format(), gpu.fragmentFormat, gpu.fragmentFormat});
  gpu.positionLean = anyLean();
  gpu.scattersSamples = perhaps();
  gpu.depthBits = oneOf({gpu.depthBits, 16});
  gpu.subTexelSteps = 16;
  gpu.texelLean = anyLean();
  gpu.length = oneOf({gpu.length, Length::sumTimesRootTwo});
  gpu.lodSteps = 16;
  gpu.lodLean = anyLean();
  gpu.largestBias = oneOf({2.0, 16.0});
  gpu.ignoresAnisotropy = perhaps();  // an optional feature
  return gpu;
}

Liberties extremeLibertiesOf(int subPixelBits, std::uint64_t seed) {
  Liberties gpu = libertiesOf(Precision::desktop, subPixelBits, seed);
  const bool isFine = seed % 2 == 0;
  const bool isDark = seed / 2 % 2 == 0;
  gpu.isErratic = seed / 4 % 4 != 0;
  gpu.errorSign = gpu.isErratic ? 0 : isDark ? -1 : 1;
  gpu.length = isFine ? Length::largest : seed / 8 % 2 == 0 ? Length::sum : Length::ellipse;
  gpu.lodSteps = 16;
  gpu.lodLean = isFine ? -0.498 : 0.099;
  gpu.positionLean = gpu.texelLean = isFine ? -0.099 : 0.099;
  gpu.roundsMixes = true;
  gpu.colourLean = isDark ? -0.498 : 0.498;
  gpu.mixLean = isDark ? -0.498 : 0;
  return gpu;
}

}  // namespace s3dref::test::legal
