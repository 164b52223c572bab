// Computes the pictures and the mesh that the example scenes use.
// Usage: make_assets examples/assets

#include <stb_easy_font.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <exception>
#include <numbers>
#include <string>
#include <vector>

#include <Eigen/Geometry>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "s3dref/context3d.h"
#include "s3dref/enum_names.h"

namespace s3dref {
namespace {

using Rgba = Eigen::Array4d;
constexpr int kSide = 256;
constexpr double kTurn = 2 * std::numbers::pi;

Rgba mix(const Rgba& from, const Rgba& to, double share) {
  return from + (to - from) * std::clamp(share, 0.0, 1.0);
}

// `colourAt` takes x and y from -1 to 1, with y downwards; 16 samples make a pixel.
BitmapData paint(Rgba (*colourAt)(double x, double y)) {
  BitmapData image(kSide, kSide);
  for (int pixel = 0; pixel < kSide * kSide; ++pixel) {
    const auto coordinate = [](int whole, int quarter) {
      return (whole + (quarter + 0.5) / 4) * 2 / kSide - 1;
    };
    Rgba sum = Rgba::Zero();
    for (int sample = 0; sample < 16; ++sample)
      sum += colourAt(coordinate(pixel % kSide, sample % 4), coordinate(pixel / kSide, sample / 4));
    for (const int channel : {3, 0, 1, 2})
      image.pixels[pixel] = image.pixels[pixel] << 8 | std::lround(sum[channel] / 16 * 255);
  }
  return image;
}

// A glazed tile with an eight-pointed star.
Rgba tile(double x, double y) {
  static const Rgba navy(0.06, 0.18, 0.38, 1);
  static const Rgba teal(0.10, 0.62, 0.68, 1);
  static const Rgba cream(0.98, 0.94, 0.84, 1);
  static const Rgba amber(0.98, 0.66, 0.18, 1);
  const double square = std::max(std::abs(x), std::abs(y));
  const double star = std::min(square, (std::abs(x) + std::abs(y)) / std::numbers::sqrt2);
  const double radius = std::hypot(x, y);
  const double fromCorner = std::hypot(0.86 - std::abs(x), 0.86 - std::abs(y));
  if (square > 0.86) return square > 0.9 && square < 0.93 ? amber : navy;
  if (radius < 0.08) return cream;
  if (radius < 0.2 + 0.16 * std::abs(std::cos(4 * std::atan2(y, x))))
    return mix({0.85, 0.22, 0.2, 1}, amber, radius * 4 - 0.4);
  if (star < 0.43) return navy;
  if (star > 0.46 && star < 0.56) return teal;
  if (fromCorner < 0.34) return fromCorner < 0.2 ? amber : fromCorner < 0.25 ? cream : navy;
  return cream;
}

// Smooth gradients, hard edges and a fading rim: what the smaller texture formats find difficult.
Rgba sunset(double x, double y) {
  Rgba colour = mix(mix({0.13, 0.12, 0.42, 1}, {0.86, 0.30, 0.47, 1}, (y + 1) / 0.75), {1, 0.78, 0.36, 1},
                    (y + 0.3) / 0.6);
  const double fromSun = std::hypot(x - 0.2, y + 0.05);
  colour = mix(colour, {1, 0.96, 0.78, 1}, fromSun < 0.22 ? 1 : 0.6 * std::exp((0.22 - fromSun) * 6));
  for (int ridge = 0; ridge < 4; ++ridge) {
    const double crest = 0.12 + 0.2 * ridge + 0.1 * std::sin(3 * x + 2.4 * ridge + 0.6) +
                         0.035 * std::sin(8.3 * x + 5 * ridge);
    const Rgba rock = mix({0.62, 0.27, 0.45, 1}, {0.05, 0.09, 0.2, 1}, ridge / 3.0);
    if (y > crest) colour = mix(rock, {0.95, 0.55, 0.45, 1}, (y - crest) * 0.9 / (ridge + 1));
  }
  colour[3] = std::clamp((1 - std::pow(std::pow(x, 6) + std::pow(y, 6), 1.0 / 6)) * 9, 0.0, 1.0);
  return colour;
}

// stb_easy_font gives text as upright rectangles.
void writeText(BitmapData& image, int left, int top, std::string text, std::uint32_t colour) {
  struct Corner {
    float x, y, z;
    std::uint32_t unused;
  };
  std::vector<std::array<Corner, 4>> strokes(1000);
  strokes.resize(stb_easy_font_print(0, 0, text.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  for (const auto& stroke : strokes) {
    for (auto y = static_cast<int>(2 * stroke[0].y); y < 2 * stroke[2].y; ++y) {
      for (auto x = static_cast<int>(2 * stroke[0].x); x < 2 * stroke[2].x; ++x)
        image.at(left + x, top + y) = colour;
    }
  }
}

// The display list of texture_formats.json: each format's name, and what Stage3D charges for the picture.
BitmapData formatLabels(const BitmapData& picture) {
  BitmapData labels(864, 680);
  Context3D context(Profile::standard);
  int place = 0;
  for (const char* name :
       {"rgbaHalfFloat", "bgra", "bgraPacked4444", "bgrPacked565", "compressedAlpha", "compressed"}) {
    Texture texture = context.createTexture(kSide, kSide, enumFromName<TextureFormat>(name).value(), false);
    texture.uploadFromBitmapData(picture);
    const int left = 44 + 280 * (place % 3);
    const int top = 286 + 328 * (place / 3);
    writeText(labels, left, top, name, 0xFFF4F0E6);
    writeText(labels, left, top + 24, std::to_string(texture.info().bytes / 1024) + " KiB", 0xFFF9B24B);
    ++place;
  }
  return labels;
}

template <class Word>
void writeWords(const std::filesystem::path& file, const std::vector<Word>& words) {
  writeFile(file, {reinterpret_cast<const std::uint8_t*>(words.data()), words.size() * sizeof(Word)});
}

// A closed tube around a trefoil knot. A vertex is a position and a normal.
void writeKnot(const std::filesystem::path& folder) {
  constexpr int kRings = 144;
  constexpr int kAround = 20;
  const auto spine = [](double t) {
    const double reach = 1 + 0.45 * std::cos(3 * t);
    return Eigen::Vector3d(reach * std::sin(2 * t), reach * std::cos(2 * t), 0.5 * std::sin(3 * t));
  };
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (int ring = 0; ring < kRings; ++ring) {
    const double t = kTurn * ring / kRings;
    const Eigen::Vector3d along = (spine(t + 1e-3) - spine(t - 1e-3)).normalized();
    for (int step = 0; step < kAround; ++step) {
      const Eigen::Vector3d normal = Eigen::AngleAxisd(kTurn * step / kAround, along) *
                                     along.cross(Eigen::Vector3d::UnitZ()).normalized();
      const Eigen::Vector3d position = spine(t) + 0.3 * normal;
      for (const Eigen::Vector3d& vector : {position, normal})
        vertices.insert(vertices.end(), vector.begin(), vector.end());
      for (const int corner : {0, 1, 2, 2, 1, 3})
        indices.push_back((ring + corner / 2) % kRings * kAround + (step + corner % 2) % kAround);
    }
  }
  writeWords(folder / "knot_vertices.bin", vertices);
  writeWords(folder / "knot_indices.bin", indices);
}

}  // namespace
}  // namespace s3dref

int main(int argc, char** argv) try {
  using namespace s3dref;
  const std::filesystem::path folder = argc > 1 ? argv[1] : ".";
  const BitmapData picture = paint(sunset);
  writePng(folder / "tile.png", paint(tile), PngEffort::small);
  writePng(folder / "sunset.png", picture, PngEffort::small);
  writePng(folder / "format_labels.png", formatLabels(picture), PngEffort::small);
  writeKnot(folder);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
