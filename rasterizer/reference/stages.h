#pragma once

#include "agal_vm/interpreter.h"
#include "rasterizer/reference/framebuffer.h"
#include "rasterizer/reference/observer.h"
#include "rasterizer/rules/clipping.h"

// The stages of a draw, in order. Each has a file of its name; engine.cpp calls them.
namespace s3dref::raster::reference {

// What the stages know about the draw.
struct DrawContext {
  const Draw& draw;
  agal::Environment vertexEnvironment;
  agal::Environment fragmentEnvironment;
  Observer* observer;
  std::optional<PixelPosition> watched = std::nullopt;  // by the observer
};

// 1. vertex_stage.cpp
struct Vertex {
  agal::Vec4 position;
  agal::Varyings varyings;
};
Vertex shadeVertex(const DrawContext& context, int index, int instance);

// 2. assembly_stage.cpp
struct Triangle {
  std::array<ScreenVertex, 3> corners;  // clockwise
  std::array<agal::Varyings, 3> varyings;
  bool front;
};
std::vector<Triangle> assembleTriangles(const Draw& draw, const Viewport& viewport,
                                        const std::array<Vertex, 3>& vertices);

// 3. coverage_stage.cpp
struct Fragment {
  int x;
  int y;
  std::uint32_t coverage;  // a bit for each sample
};
using Quad = std::array<Fragment, 4>;
void forEachQuad(const Triangle& triangle, const PixelRect& scissor, int samples,
                 const std::function<void(const Quad&)>& visit);

// 4. fragment_stage.cpp, which reads textures through sampling.cpp
struct ShadedFragment {
  bool discarded;
  std::array<agal::Vec4, agal::kMaxColourOutputs> colours;
  std::array<float, kMaxSamples> depths;
};
std::array<ShadedFragment, 4> shadeQuad(const DrawContext& context, const Triangle& triangle,
                                        const Quad& quad, int samples);

agal::QuadValues sampleTexture(const SampledTexture& texture, ProgramType stage, int biasEighths,
                               const agal::QuadValues& coordinates, Observer* watcher = nullptr);

// 5. output_stage.cpp
void mergeFragment(const DrawContext& context, bool front, const Fragment& fragment,
                   const ShadedFragment& shaded, Framebuffer& framebuffer);

// watching.cpp: the same, with a report to the observer
void mergeWatchedFragment(const DrawContext& context, bool front, const Fragment& fragment,
                          const ShadedFragment& shaded, Framebuffer& framebuffer);

}  // namespace s3dref::raster::reference
