#pragma once

#include <algorithm>

namespace s3dref::raster {

// Pixels left <= x < right, top <= y < bottom.
struct PixelRect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static PixelRect sized(int x, int y, int columns, int rows) { return {x, y, x + columns, y + rows}; }

  int width() const { return right - left; }
  int height() const { return bottom - top; }
  bool empty() const { return left >= right || top >= bottom; }
  bool contains(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
  PixelRect intersection(const PixelRect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  // The least rectangle around both.
  PixelRect hull(const PixelRect& other) const {
    if (empty() || other.empty()) return empty() ? other : *this;
    return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
            std::max(bottom, other.bottom)};
  }
  bool operator==(const PixelRect&) const = default;
};

}  // namespace s3dref::raster
