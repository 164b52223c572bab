#pragma once

#include <memory>
#include <optional>

#include "agal_vm/interpreter.h"
#include "rasterizer/engine.h"
#include "rasterizer/rules/colour.h"

namespace s3dref::raster {

struct PixelPosition {
  int x = 0;
  int y = 0;

  bool operator==(const PixelPosition&) const = default;
};

struct TexelRead {
  int face;
  int level;
  int x;
  int y;
  Texel texel;
};

// What a target holds in one sample.
struct StoredSample {
  std::array<Texel, agal::kMaxColourOutputs> colours;
  std::uint32_t depthStencil;
};

// One covered sample of a fragment.
struct MergedSample {
  int number;
  float depth;
  StoredSample before;
  StoredSample after;
};

struct MergedFragment {
  bool front;
  bool discarded;
  std::array<agal::Vec4, agal::kMaxColourOutputs> colours;
  std::vector<MergedSample> samples;
};

// Hears from the reference engine during a draw, once for each vertex, fragment or sample concerned.
class Observer {
 public:
  virtual ~Observer() = default;

  // Tokens count from 1. Lanes outside the write mask and pixels outside the triangle are not reported.
  virtual void hazard(ProgramType /*program*/, int /*token*/, agal::Hazard /*kind*/) {}
  // The other test order would have left a different depth or stencil value at this pixel.
  virtual void orderMattered(int /*x*/, int /*y*/) {}
  // A triangle covers a sample inside the scissor.
  virtual void covered() {}
  // A sample passed the tests, or changed the stencil in failing them.
  virtual void touched() {}

  // Asked before each draw. The calls below are made only if it names a pixel.
  virtual std::optional<PixelPosition> watchedPixel() const { return std::nullopt; }

  // Each triangle's vertices are shaded, and then its quads. `place` is a pixel's position in its quad, and 0
  // for a vertex. An instruction's lookup and texels come before it.
  virtual void lookedUp(int /*place*/, float /*levelOfDetail*/, int /*taps*/) {}
  virtual void readTexel(int /*place*/, const TexelRead& /*read*/) {}
  virtual void executed(ProgramType /*program*/, int /*token*/, int /*place*/, agal::Invocation& /*state*/) {}
  virtual void shadedVertices(int /*firstIndex*/, int /*instance*/, const std::array<int, 3>& /*indices*/) {}
  // Only for the watched pixel, after its quad was shaded.
  virtual void merged(const MergedFragment& /*fragment*/) {}
};

// A reference engine, which does all its work inside each call. The observer must outlive it.
std::unique_ptr<Engine> makeObservedEngine(Observer& observer);

}  // namespace s3dref::raster
