#pragma once

namespace s3dref::harness {

// From the top left, in pixels.
struct PixelRect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  bool operator==(const PixelRect&) const = default;
};

}  // namespace s3dref::harness
