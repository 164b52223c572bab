#pragma once

#include "rasterizer/fast/prepared_draw.h"
#include "rasterizer/fast/simd/tile_layout.h"
#include "rasterizer/rules/blending.h"
#include "rasterizer/rules/interpolation.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

class FragmentBatch;

// What shading needs to know of a triangle in the tile.
struct TriangleSetup {
  Gradients<float> gradients;
  DepthPlane<float> depth;
  float spare;  // so that the depth plane can be stored as a quad
  std::array<std::uint32_t, 3> records;
  bool front;
  const float* vertices;  // of its slice
  FragmentBatch* batch;   // where its fragments go

  const float* varyings(int corner) const { return vertices + records[corner] + 4; }
};

// A fragment is one word: its covered samples in the low 16 bits, then its x and y in the tile.
inline constexpr std::uint32_t kCoverageBits = 0xFFFF;

S3DREF_INLINE Words fragmentsOfBlock(int column, int row) {
  const Words inBlock = bitsAs<std::uint32_t>(laneColumns() << 16 | laneRows() << 24);
  return inBlock + (column * kBlockWidth << 16 | row * kBlockHeight << 24);
}
S3DREF_INLINE Floats fragmentX(Words fragments) {
  return toFloat(bitsAs<std::int32_t>(byteOf(fragments, 2)));
}
S3DREF_INLINE Floats fragmentY(Words fragments) { return toFloat(bitsAs<std::int32_t>(fragments >> 24)); }

// Quads of one draw that wait to be shaded, from any of its triangles. One vector of them is a packet.
class FragmentBatch {
 public:
  // A quad's triangle is an index into the tile's setups.
  struct Quad {
    std::uint16_t place;
    std::uint16_t triangle;
  };

  const PreparedDraw* draw = nullptr;

  bool empty() const { return count_ == 0; }
  bool full() const { return count_ > kCapacity - kQuads; }
  int laneCount() const { return 4 * count_; }
  void clear() {
    count_ = 0;
    solidPackets_ = 0;
  }

  // A bit for each packet that is one block, with every sample covered when it was added.
  std::uint64_t solidPackets() const { return solidPackets_; }

  // A bit for each quad that is the batch's last, or whose successor belongs to another triangle.
  std::uint64_t triangleEnds() const {
    std::uint64_t ends = std::uint64_t{1} << (count_ - 1);
    const bool inOrder = draw->shading != Shading::ifVisible;
    if (inOrder && quads_[0].triangle == quads_[count_ - 1].triangle) return ends;
    for (int q = 0; q < count_; q += kLanes) {
      const Words triangleChange = (Words::load(&quads_[q]) ^ Words::load(&quads_[q + 1])) >> 16;
      ends |= std::uint64_t{(!(triangleChange == 0)).bits()} << q;
    }
    return ends;
  }

  std::uint32_t* fragments(std::size_t lane) { return &fragments_[lane]; }
  const Quad* quads(std::size_t lane) const { return &quads_[lane / 4]; }

  // Adds those quads of a block that have a bit in `coveredLanes`. The batch must not be full.
  S3DREF_INLINE void add(int triangle, int place, Words blockFragments, std::uint32_t coveredLanes) {
    const std::uint32_t first = triangle << 16 | place;
    std::size_t count = count_;
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q) {
      quadOf(blockFragments, q).store(&fragments_[4 * count]);
      quads_[count] = std::bit_cast<Quad>(first + 4 * q);
      count += (coveredLanes & 0xFU << (4 * q)) != 0 ? 1 : 0;
    }
    count_ = static_cast<int>(count);
  }

  // Adds as many of a row's covered blocks as there is room for, and says how many. Each gets a packet of
  // its own, so the quads of an unfinished packet move behind them.
  S3DREF_INLINE int addSolid(int triangle, int column, int row, int blockCount, int samples) {
    using QuadWords = QuadOf<std::uint32_t>;
    const std::size_t count = count_;
    const std::size_t added = std::min<std::size_t>(blockCount, (kCapacity - count) / kQuads);
    const std::size_t begin = count / kQuads * kQuads;
    const std::size_t end = begin + added * kQuads;
    if (count != begin) {
#pragma GCC unroll 4
      for (int q = 0; q < kQuads - 1; ++q) {
        QuadWords::load(&fragments_[4 * (begin + q)]).store(&fragments_[4 * (end + q)]);
        quads_[end + q] = quads_[begin + q];
      }
    }
    Words fragments = fragmentsOfBlock(column, row) | ((1U << samples) - 1);
    QuadWords quads = (QuadWords::numbers() << 2) + (triangle << 16 | placeOfBlock(column, row));
    for (std::size_t q = begin; q < end; q += kQuads) {
      fragments.store(&fragments_[4 * q]);
      std::memcpy(&quads_[q], &quads, kQuads * sizeof(Quad));
      fragments = fragments + (kBlockWidth << 16);
      quads = quads + kLanes;
    }
    solidPackets_ |= ((std::uint64_t{1} << added) - 1) << (begin / kQuads);
    count_ = static_cast<int>(count + added * kQuads);
    return static_cast<int>(added);
  }

  // Fills up the last packet with copies of its last quad that cover nothing.
  S3DREF_INLINE void closePacket() {
    if (count_ % kQuads == 0) return;
    const auto idle = QuadOf<std::uint32_t>::load(&fragments_[4 * count_ - 4]) & ~kCoverageBits;
    const Quad spare = {kSparePlace, quads_[count_ - 1].triangle};
#pragma GCC unroll 4
    for (int q = 0; q < kQuads - 1; ++q) {
      idle.store(&fragments_[4 * (count_ + q)]);
      quads_[count_ + q] = spare;
    }
    count_ = (count_ + kQuads - 1) / kQuads * kQuads;
  }

 private:
  static constexpr int kCapacity = agal::kBatchLanes / 4;
  static constexpr int kSlack = 4;

  alignas(64) std::array<std::uint32_t, 4 * (kCapacity + kSlack)> fragments_;
  std::array<Quad, kCapacity + kSlack> quads_{};
  int count_ = 0;
  std::uint64_t solidPackets_ = 0;
};

// A packet's words in a plane of the tile.
class PacketPlaces {
 public:
  S3DREF_INLINE explicit PacketPlaces(const FragmentBatch::Quad* quads) : quads_(quads) {
    const auto stepOver = [&](int q) {
      return std::bit_cast<std::uint32_t>(quads[q + 1]) - std::bit_cast<std::uint32_t>(quads[q]);
    };
    std::uint32_t irregular = 0;
#pragma GCC unroll 4
    for (int q = 0; q < kQuads - 1; ++q) irregular |= stepOver(q) ^ 4;
    contiguous_ = irregular == 0;
  }

  S3DREF_INLINE Words load(const Plane& plane) const {
    if (contiguous_) return Words::load(&plane[quads_[0].place]);
    return loadQuads<std::uint32_t>([&](int q) { return &plane[quads_[q].place]; });
  }

  // Quad by quad, as a packet can hold one quad twice, with other pixels of it.
  S3DREF_INLINE void store(Plane& plane, Words words, Words writable) const {
    if (contiguous_) return update(&plane[quads_[0].place], words, writable);
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q) update(&plane[quads_[q].place], quadOf(words, q), quadOf(writable, q));
  }

 private:
  template <class W>
  S3DREF_INLINE static void update(std::uint32_t* address, W words, W writable) {
    mergeBits(words, W::load(address), writable).store(address);
  }

  const FragmentBatch::Quad* quads_;
  bool contiguous_;
};

S3DREF_END_LANE_CODE
