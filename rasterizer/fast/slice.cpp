#include "rasterizer/fast/slice.h"

#include <numeric>

namespace s3dref::raster::fast {
namespace {

// Calls visit(tile) and returns true, unless the triangle is too wide for that.
template <class Visit>
bool forEachTileOf(const BinnedTriangle& triangle, int columns, Visit visit) {
  constexpr unsigned kMostTiles = 64;
  const unsigned left = triangle.left / kTileSide;
  const unsigned top = triangle.top / kTileSide;
  const unsigned right = (triangle.right - 1U) / kTileSide;
  const unsigned bottom = (triangle.bottom - 1U) / kTileSide;
  if (left == right && top == bottom) {
    visit(top * columns + left);
    return true;
  }
  if ((right - left + 1) * (bottom - top + 1) > kMostTiles) return false;
  for (unsigned row = top; row <= bottom; ++row) {
    for (unsigned column = left; column <= right; ++column) visit(row * columns + column);
  }
  return true;
}

}  // namespace

// An unusually large slice is not worth keeping for the next pass.
void Slice::reset() {
  constexpr std::size_t kMostBytesKept = 4 << 20;
  if (vertices.bytesHeld() + triangles.bytesHeld() + binned_.bytesHeld() > kMostBytesKept) *this = Slice();
  chunks.clear();
  vertices.resize(0);
  triangles.resize(0);
  wide_.clear();
}

// A counting sort. Counts go two places up, so that filling the bins leaves each start in its own place.
void Slice::sortIntoTiles(const TileGrid& grid) {
  binStarts_.assign(grid.count() + 2, 0);
  std::uint32_t* starts = binStarts_.data();
  const BinnedTriangle* all = triangles.data();
  const auto count = static_cast<std::uint32_t>(triangles.size());
  for (std::uint32_t i = 0; i < count; ++i) {
    if (!forEachTileOf(all[i], grid.columns, [&](unsigned tile) { ++starts[tile + 2]; })) wide_.push_back(i);
  }
  std::partial_sum(binStarts_.begin(), binStarts_.end(), binStarts_.begin());
  binned_.resize(binStarts_.back());
  std::uint32_t* binned = binned_.data();
  for (std::uint32_t i = 0; i < count; ++i) {
    forEachTileOf(all[i], grid.columns, [&](unsigned tile) { binned[starts[tile + 1]++] = i; });
  }
}

std::span<const std::uint32_t> Slice::withWideTriangles(std::span<const std::uint32_t> own,
                                                        const PixelRect& tile,
                                                        std::vector<std::uint32_t>& scratch) const {
  scratch.clear();
  auto next = own.begin();
  for (const std::uint32_t index : wide_) {
    if (triangles.data()[index].bounds().intersection(tile).empty()) continue;
    for (; next != own.end() && *next < index; ++next) scratch.push_back(*next);
    scratch.push_back(index);
  }
  scratch.insert(scratch.end(), next, own.end());
  return scratch;
}

}  // namespace s3dref::raster::fast
