#pragma once

#include <gtest/gtest.h>

#include <random>
#include <string_view>

#include "rasterizer/engine.h"

namespace s3dref::raster {

using agal::Vec4;

// va0 and va1.
struct TestVertex {
  Vec4 position;
  Vec4 data = {};
};

// A target and a draw that tests fill in. The target starts as zeros; a half-float one shows values
// outside 0..1.
class Easel {
 public:
  Easel(const EngineOptions& options, int width, int height, TexelFormat format = TexelFormat::bgra8,
        int samples = 1);

  // AGAL 4. va1 arrives as v0 unless another vertex program is given.
  void use(std::string_view fragment, std::string_view vertex = "mov op, va0 | mov v0, va1");
  // Its levels are bgra8 words, face after face.
  void bind(int width, int height, const std::vector<std::vector<std::uint32_t>>& levels,
            agal::SamplerState state, int faces = 1);

  void drawTriangles(const std::vector<TestVertex>& corners);
  // A clockwise rectangle over the target, with `data` changing by `across` and `down` from side to side.
  void cover(float z = 0, Vec4 data = {}, Vec4 across = {}, Vec4 down = {});

  std::vector<std::uint32_t> pixels();
  Vec4 halves(int x = 0, int y = 0);
  std::vector<std::uint32_t> depthStencil() { return engine->readDepthStencil(target); }

  std::unique_ptr<Engine> engine;
  Target target;
  Draw draw;
};

// Runs in the reference engine, and in the fast one with each instruction set.
using EveryEngine = testing::TestWithParam<EngineOptions>;
std::vector<EngineOptions> everyEngine();

inline float between(std::mt19937& random, float low, float high) {
  return low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
}

}  // namespace s3dref::raster
