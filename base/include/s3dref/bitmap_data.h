#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace s3dref {

// A picture as 0xAARRGGBB words, row by row from the top. Stage3D takes it to be premultiplied.
struct BitmapData {
  BitmapData() = default;
  BitmapData(int columns, int rows, std::uint32_t fill = 0)
      : width(columns), height(rows), pixels(static_cast<std::size_t>(columns) * rows, fill) {}

  std::uint32_t& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
  std::uint32_t at(int x, int y) const { return pixels[static_cast<std::size_t>(y) * width + x]; }
  bool operator==(const BitmapData&) const = default;

  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> pixels;
};

}  // namespace s3dref
