#pragma once

#include "oracle/range/values/interval.h"
#include "rasterizer/draw.h"

// The depth and stencil tests, on values that are not known exactly.
namespace s3dref::oracle::range {

inline constexpr double kDepthSteps = 16777215;

// In steps of a 24-bit buffer.
struct DepthRange {
  std::int32_t lo = 0;
  std::int32_t hi = 0;
  // A GPU gives the same geometry the same depth, so two ranges with one identity hold one value. 0: none.
  std::uint32_t identity = 0;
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

StencilSet hull(StencilSet a, const StencilSet& b);

// What the tests may do, whichever of a set's values the stencil has.
struct StencilOutcomes {
  StencilSet stencils;
  Truth writesColour = Truth::no;
  Truth writesDepth = Truth::no;
  bool onlyDepthDecides = true;  // whether depth is written
};

StencilOutcomes outcomesOf(raster::DepthStencilState state, bool front, Truth depthPasses,
                           const StencilSet& stored);

}  // namespace s3dref::oracle::range
