#pragma once

#include <array>
#include <optional>
#include <tuple>

#include "backends/gl/program.h"
#include "rasterizer/draw.h"

namespace s3dref::backends::gl {

// The OpenGL buffer of a vertex or index buffer. For use inside Device::run.
GLuint bufferNameOf(const raster::Buffer& buffer);

// Gives the driver a draw's state, leaving out what it has been given already. A new State assumes nothing.
class State {
 public:
  // The draw's textures must be ready for sampling.
  void apply(const raster::Draw& draw, const raster::Target& target);
  // Turns the scissor and the write masks off.
  void applyForClear();

 private:
  using StreamKey = std::tuple<GLuint, int, int, VertexFormat, int>;
  using StencilKey = std::tuple<raster::StencilFace, raster::StencilFace, int, int, int>;

  void setScissor(const std::optional<raster::PixelRect>& scissor);
  void setCulling(TriangleFace culling);
  void setDepthTest(const raster::DepthStencilState& state);
  void setStencilTest(const raster::DepthStencilState& state);
  void setBlending(BlendFactor source, BlendFactor destination);
  void setColourMask(std::uint8_t mask);
  void setStreams(const std::vector<raster::VertexStream>& streams);
  void setSampler(const raster::SamplerBinding& binding);

  // Empty where unknown.
  std::optional<std::optional<raster::PixelRect>> scissor_;
  std::optional<TriangleFace> culling_;
  std::optional<std::pair<bool, CompareMode>> depthTest_;
  std::optional<StencilKey> stencilTest_;
  std::optional<std::pair<BlendFactor, BlendFactor>> blending_;
  std::optional<std::uint8_t> colourMask_;
  std::optional<GLuint> program_;
  std::optional<GLuint> indices_;
  std::array<std::optional<bool>, agal::kMaxAttributes> streamsEnabled_;
  std::array<std::optional<StreamKey>, agal::kMaxAttributes> streams_;
  std::array<std::optional<GLuint>, agal::kMaxSamplers> textures_;
  std::array<std::optional<GLuint>, agal::kMaxSamplers> samplers_;
};

}  // namespace s3dref::backends::gl
