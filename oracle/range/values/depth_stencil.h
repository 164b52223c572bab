#pragma once

#include "oracle/range/values/interval.h"
#include "rasterizer/draw.h"

// The depth and stencil tests, on values that are not known exactly.
namespace s3dref::oracle::range {

// In steps of a 24-bit buffer.
struct DepthRange {
  std::int32_t lo = 0;
  std::int32_t hi = 0;
  // A GPU gives the same geometry the same depth, so two ranges with one identity hold one value. 0: none.
  std::uint32_t identity = 0;

  bool operator==(const DepthRange&) const = default;
};

// Depths of exactly 0 and 1 are stored exactly.
DepthRange depthRangeOf(Interval depth, double error, std::uint32_t identity);

// A few stencil values or, past that, all of them. An interval would not survive a wrap from 0 to 255.
class StencilSet {
 public:
  StencilSet() = default;
  explicit StencilSet(std::uint8_t value) : count_(1), values_{value} {}
  static StencilSet all();

  void add(std::uint8_t value);
  bool isAll() const { return count_ == kAll; }
  int size() const { return count_ == kAll ? 256 : count_; }
  std::uint8_t operator[](int i) const { return count_ == kAll ? static_cast<std::uint8_t>(i) : values_[i]; }
  bool operator==(const StencilSet&) const = default;

 private:
  static constexpr std::uint8_t kAll = 255;

  std::uint8_t count_ = 0;
  std::array<std::uint8_t, 3> values_{};
};

struct DepthStencilRange {
  DepthRange depth;
  StencilSet stencil = StencilSet(0);

  bool operator==(const DepthStencilRange&) const = default;
};

DepthStencilRange hull(const DepthStencilRange& a, const DepthStencilRange& b);

class DepthStencilTests {
 public:
  explicit DepthStencilTests(const raster::DepthStencilState& state);

  // Updates `stored`, and says whether the fragment's colour is written.
  Truth apply(bool front, const DepthRange& depth, DepthStencilRange& stored) const;

 private:
  struct Outcome {
    std::uint8_t stencil;
    bool writesDepth;
    bool writesColour;
  };

  // Of all the stencil values in a set.
  struct Outcomes {
    StencilSet stencils;
    std::array<bool, 2> colourWritten{};  // whether it may not be, and whether it may
    std::array<bool, 2> depthWritten{};
    bool onlyDepthDecides = true;
  };

  Outcomes outcomesOf(bool front, Truth passes, const StencilSet& stored) const;

  CompareMode depthCompare_;
  std::array<std::array<Outcomes, 3>, 2> ofAnyStencil_;              // by front, and depth's passing
  std::array<std::array<std::array<Outcome, 2>, 256>, 2> outcomes_;  // by front, stencil and depth's passing
};

}  // namespace s3dref::oracle::range
