#pragma once

#include <functional>
#include <string>

#include "bench/micro/benchmarks.h"

namespace s3dref::bench {

// A draw, given straight to an engine. At first it fills the target with a constant colour, in two
// triangles; each benchmark adds the one thing that it measures.
class Rig {
 public:
  static constexpr int kSide = 512;

  // Registers a benchmark that clears, draws and presents. It reports `itemCount` items an iteration.
  static void add(const std::string& name, const EnginePtr& engine, const std::function<void(Rig&)>& setUp);

  explicit Rig(raster::Engine& engine);

  // AGAL 2, with `;` between instructions. va0 is the position, and va1 runs from 0 to 1 across the target.
  void setVertexProgram(const std::string& code) { vertexCode_ = code; }
  void setFragmentProgram(const std::string& code) { fragmentCode_ = code; }
  // Two triangles to each of `cells` by `cells` squares, which become the items.
  void setGrid(int cells);
  // Binds a texture of noise to fs0.
  void setTexture(agal::SamplerState state, int side, int faceCount = 1);

  raster::Target target;
  raster::Draw call;
  std::int64_t itemCount = std::int64_t{kSide} * kSide;

 private:
  template <class Word>
  raster::BufferPtr makeBuffer(const std::vector<Word>& words);
  void link();

  raster::Engine& engine_;
  std::string vertexCode_ = "mov op, va0; mov v0, va1";
  std::string fragmentCode_ = "mov oc, fc0";
};

}  // namespace s3dref::bench
