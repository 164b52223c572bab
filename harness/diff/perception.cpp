#include "harness/diff/perception.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "rasterizer/argb.h"

namespace s3dref::harness {
namespace {

using Rgb = std::array<int, 3>;

Rgb laidOver(std::uint32_t pixel, int background) {
  const int alpha = static_cast<int>(argb::alpha(pixel));
  const auto channel = [&](int c) {
    return (static_cast<int>(argb::level(pixel, c)) * alpha + background * (255 - alpha) + 127) / 255;
  };
  return {channel(0), channel(1), channel(2)};
}

std::array<float, 256> linearLightTable() {
  std::array<float, 256> table{};
  for (int level = 0; level < 256; ++level) {
    const double value = level / 255.0;
    table[level] =
        static_cast<float>(value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4));
  }
  return table;
}

// A third of the exponent, then Newton's steps: good to a millionth, and much quicker than std::cbrt.
float quickCubeRoot(float value) {
  if (value == 0) return 0;
  auto root = std::bit_cast<float>(std::bit_cast<std::uint32_t>(value) / 3 + 0x2A510000);
  for (int step = 0; step < 2; ++step) root = (2 * root + value / (root * root)) * (1.0F / 3);
  return root;
}

struct Oklab {
  float lightness;
  float a;
  float b;
};

// Ottosson's OKLab (2020), with the "toe" of his revised lightness (2021), which tames the steps near black.
Oklab toOklab(const Rgb& colour) {
  static const std::array<float, 256> kLinear = linearLightTable();
  const auto cone = [&](float red, float green, float blue) {
    return quickCubeRoot(red * kLinear[colour[0]] + green * kLinear[colour[1]] + blue * kLinear[colour[2]]);
  };
  const float l = cone(0.4122214708F, 0.5363325363F, 0.0514459929F);
  const float m = cone(0.2119034982F, 0.6806995451F, 0.1073969566F);
  const float s = cone(0.0883024619F, 0.2817188376F, 0.6299787005F);

  constexpr float kToe1 = 0.206F;
  constexpr float kToe2 = 0.03F;
  const float scaled =
      (0.2104542553F * l + 0.7936177850F * m - 0.0040720468F * s) * (1 + kToe1) / (1 + kToe2);
  const float shifted = scaled - kToe1;
  return {(shifted + std::sqrt(shifted * shifted + 4 * kToe2 * scaled)) / 2,
          1.9779984951F * l - 2.4285922050F * m + 0.4505937099F * s,
          0.0259040371F * l + 0.7827717662F * m - 0.8086757660F * s};
}

float distanceOver(std::uint32_t first, std::uint32_t second, int background) {
  const Oklab one = toOklab(laidOver(first, background));
  const Oklab two = toOklab(laidOver(second, background));
  const float a = one.a - two.a;
  const float b = one.b - two.b;
  return std::abs(one.lightness - two.lightness) + std::sqrt(a * a + b * b);
}

// Rec. 601 luma over white, in millionths of a level.
int brightnessOf(std::uint32_t pixel) {
  const Rgb colour = laidOver(pixel, 255);
  return 298895 * colour[0] + 586623 * colour[1] + 114482 * colour[2];
}

struct Neighbour {
  int x;
  int y;
};

template <class Visit>
void forEachNeighbour(const BitmapData& image, int x, int y, Visit visit) {
  for (int column = std::max(x - 1, 0); column <= std::min(x + 1, image.width - 1); ++column) {
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, image.height - 1); ++row) {
      if (column != x || row != y) visit(Neighbour{column, row});
    }
  }
}

// Three neighbours have the pixel's colour; the image's border counts as one.
bool isInFlatArea(const BitmapData& image, int x, int y) {
  int alike = x == 0 || y == 0 || x == image.width - 1 || y == image.height - 1;
  forEachNeighbour(image, x, y, [&](Neighbour next) { alike += image.at(next.x, next.y) == image.at(x, y); });
  return alike >= 3;
}

}  // namespace

float perceptualDistance(std::uint32_t first, std::uint32_t second) {
  const float overWhite = distanceOver(first, second, 255);
  return argb::isOpaque(first & second) ? overWhite : std::max(overWhite, distanceOver(first, second, 0));
}

bool looksAntiAliased(const BitmapData& image, const BitmapData& other, int x, int y) {
  if (isInFlatArea(image, x, y)) return false;
  const int own = brightnessOf(image.at(x, y));
  int least = own;
  int most = own;
  Neighbour darkest{};
  Neighbour brightest{};
  forEachNeighbour(image, x, y, [&](Neighbour next) {
    const int brightness = brightnessOf(image.at(next.x, next.y));
    if (brightness < least) darkest = next;
    if (brightness > most) brightest = next;
    least = std::min(least, brightness);
    most = std::max(most, brightness);
  });
  const auto flatInBoth = [&](Neighbour end) {
    return isInFlatArea(image, end.x, end.y) && isInFlatArea(other, end.x, end.y);
  };
  return least < own && most > own && (flatInBoth(darkest) || flatInBoth(brightest));
}

}  // namespace s3dref::harness
