#pragma once

#include "rasterizer/fast/linked_program.h"
#include "rasterizer/rules/colour.h"
#include "rasterizer/rules/texture_store.h"

namespace s3dref::raster::fast {

enum class Tests : std::uint8_t {
  none,
  depthOnly,
  stencilMask,  // one stencil comparison for both faces, and nothing written: how 2D engines clip
  depthAndStencil,
};

// When the fragment program runs.
enum class Shading : std::uint8_t {
  never,        // no colour is written
  ifVisible,    // opaque: once the tile's other opaque draws have had their chance to hide the fragment
  afterTests,   // in order, for the fragments that pass
  beforeTests,  // in order; kil or depth output decides what the tests write
};

// A draw with its resources pinned, and all decided that is the same for each of its triangles.
struct PreparedDraw {
  PreparedDraw(const Target& target, Draw call);

  // Roughly what the draw holds until its pass has run.
  std::size_t bytesPerTriangle() const;
  std::size_t bytesPerInstance() const;
  std::size_t fixedBytes() const;

  Draw draw;
  const LinkedProgram* program;
  int firstInstance = 0;
  std::shared_ptr<const ZeroedMemory> indices;
  std::vector<std::shared_ptr<const ZeroedMemory>> streams;  // as draw.streams
  std::vector<SampledTexture> textures;                      // as draw.samplers
  std::vector<float> fragmentUniforms;                       // filled in with the draw's first vertices

  Texel writable;
  Tests tests = Tests::none;
  Shading shading = Shading::never;
  bool canRejectEarly = false;  // with beforeTests: what fails the depth test now will fail it later too
  bool showsTexture = false;    // the program only reads a texture into the one bgra8 target
  bool hasEffect = false;
};

}  // namespace s3dref::raster::fast
