#pragma once

#include "rasterizer/fast/pass.h"
#include "rasterizer/fast/simd/tile_layout.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// The colour, depth and stencil of the tile that a thread is working on. Nothing is loaded or cleared
// until a draw needs it.
//
// While all samples of a quad agree, only the first sample's plane holds its colour, and blending it once
// does for all. A quad whose samples differ is split.
class TileBuffer {
 public:
  void open(const Pass& pass, int tile);
  void clear(const Clear& values);
  void close();

  void needColour() {
    if (colourState_ != State::here) loadColour();
  }
  void needDepth() {
    if (depthState_ != State::here) loadDepth();
  }

  // Each gives the first sample's plane, which the others follow.
  Plane* colour(int surface, int word) { return &colour_[(surface * texelWords_ + word) * samples_]; }
  Plane* depth() { return depth_.data(); }

  std::optional<std::uint32_t> uniformDepthStencil() const {
    return depthState_ == State::uniform ? std::optional(uniformDepth_) : std::nullopt;
  }

  // Asks for a few more of the target's rows, which close() would otherwise wait for.
  void prefetchTarget();

  const Pass& pass() const { return *pass_; }
  int samples() const { return samples_; }
  const PixelRect& pixels() const { return pixels_; }
  bool hasSplitQuads() const { return !splitPlaces_.empty(); }
  bool isSplit(int place) const { return split_[place / 4]; }
  void split(int place);

 private:
  enum class State { stored, uniform, here };

  void loadColour();
  void loadSamples(int surface);
  void storeSamples(int surface);
  void resolve(int surface);
  void storeUniformColour();
  void loadDepth();
  void storeDepth();
  template <bool kToSurface>
  void copyPixels(int surface);
  std::uint8_t* rowOf(int surface, int y) const;

  const Pass* pass_ = nullptr;
  int tile_ = 0;
  PixelRect pixels_;  // cut to the target
  int samples_ = 1;
  int texelWords_ = 1;
  int prefetchedRows_ = 0;

  State colourState_ = State::stored;
  Texel uniformColour_{};
  std::vector<Plane> colour_;
  std::array<bool, kTilePixels / 4 + 1> split_{};
  std::vector<std::uint16_t> splitPlaces_;

  State depthState_ = State::stored;
  std::uint32_t uniformDepth_ = 0;
  std::vector<Plane> depth_;
};

S3DREF_END_LANE_CODE
