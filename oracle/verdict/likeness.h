#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "s3dref/bitmap_data.h"

// Where ranges are too wide to prove anything, a picture must still look like the reference frame.
// docs/oracle.md states the measure.
namespace s3dref::oracle {

enum class PixelRole : std::uint8_t { leftOut, judged, unjudged };

class Likeness {
 public:
  // The pictures have one size, and there is a role for each pixel. Of several references, each part of the
  // picture is held against the nearest. They must outlive this.
  Likeness(std::span<const BitmapData> references, BitmapData picture, std::vector<PixelRole> roles);

  // Each gives the offsets of the unjudged pixels that make the picture plainly unlike, or else none.
  std::vector<std::size_t> inShiftedSquares() const;
  std::vector<std::size_t> strayOrMissing() const;

  int distanceAt(std::size_t at) const;

 private:
  std::span<const BitmapData> references_;
  BitmapData reference_;  // made of the nearest parts
  BitmapData picture_;
  std::vector<PixelRole> roles_;
};

// The largest difference between two colours in any channel.
int channelDistance(std::uint32_t one, std::uint32_t other);

}  // namespace s3dref::oracle
