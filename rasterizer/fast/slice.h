#pragma once

#include <span>

#include "rasterizer/draw.h"

namespace s3dref::raster::fast {

inline constexpr int kTileSide = 64;

struct TileGrid {
  TileGrid() = default;
  TileGrid(int width, int height)
      : columns((width + kTileSide - 1) / kTileSide), rows((height + kTileSide - 1) / kTileSide) {}

  int count() const { return columns * rows; }
  PixelRect pixelsOf(int tile) const {
    const int left = tile % columns * kTileSide;
    const int top = tile / columns * kTileSide;
    return {left, top, left + kTileSide, top + kTileSide};
  }

  int columns = 0;
  int rows = 0;
};

// Consecutive triangles of one instance of one draw.
struct Chunk {
  int draw;
  int instance;
  int firstTriangle;
  int triangleCount;
};

// A small triangle's bounds are at most this wide and high, and no scissor cuts them.
inline constexpr int kSmallSide = 20;

// A clockwise triangle that may cover something.
struct BinnedTriangle {
  static constexpr int kFront = 1;
  static constexpr int kSmall = 2;
  static constexpr int kPerDraw = 4;

  int draw() const { return static_cast<int>(tag / kPerDraw); }
  bool isSmall() const { return (tag & kSmall) != 0; }
  bool isFront() const { return (tag & kFront) != 0; }
  PixelRect bounds() const { return {left, top, right, bottom}; }

  std::array<std::uint32_t, 3> records;  // where its vertices start in Slice::vertices
  std::uint32_t tag;                     // a sum of the three constants
  std::uint16_t left;                    // within the scissor
  std::uint16_t top;
  std::uint16_t right;
  std::uint16_t bottom;
};

// A vector that keeps its memory, and does not fill what is added.
template <class T>
class Arena {
 public:
  T* data() { return items_.get(); }
  const T* data() const { return items_.get(); }
  std::size_t size() const { return size_; }
  std::size_t bytesHeld() const { return capacity_ * sizeof(T); }

  void resize(std::size_t size) {
    if (size > capacity_) {
      capacity_ = size + size / 2;
      auto larger = std::make_unique_for_overwrite<T[]>(capacity_);
      std::copy_n(items_.get(), size_, larger.get());
      items_ = std::move(larger);
    }
    size_ = size;
  }

  // The index of the first new item.
  std::size_t append(std::size_t count) {
    resize(size_ + count);
    return size_ - count;
  }

 private:
  std::unique_ptr<T[]> items_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

// The share of a pass's geometry that one thread shades and sorts into tiles.
class Slice {
 public:
  void reset();
  void sortIntoTiles(const TileGrid& grid);

  // The indices of the triangles whose bounds touch a tile, in order. They may be put in `scratch`.
  std::span<const std::uint32_t> trianglesIn(const TileGrid& grid, int tile,
                                             std::vector<std::uint32_t>& scratch) const {
    const std::span own(binned_.data() + binStarts_[tile], binned_.data() + binStarts_[tile + 1]);
    return wide_.empty() ? own : withWideTriangles(own, grid.pixelsOf(tile), scratch);
  }

  std::vector<Chunk> chunks;
  Arena<float> vertices;
  Arena<BinnedTriangle> triangles;

 private:
  std::span<const std::uint32_t> withWideTriangles(std::span<const std::uint32_t> own, const PixelRect& tile,
                                                   std::vector<std::uint32_t>& scratch) const;

  std::vector<std::uint32_t> binStarts_;
  Arena<std::uint32_t> binned_;
  std::vector<std::uint32_t> wide_;  // in no bin, or memory would grow with triangles times tiles
};

}  // namespace s3dref::raster::fast
