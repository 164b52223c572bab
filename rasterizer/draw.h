#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "rasterizer/deadline.h"
#include "rasterizer/pixel_rect.h"
#include "rasterizer/resources.h"
#include "s3dref/render_enums.h"

// Everything that decides what one clear or draw does. The caller has validated all of it.
namespace s3dref::raster {

inline constexpr int kMaxTargetSide = 16384;
inline constexpr int kMaxSamples = 16;

struct Attachment {
  TexturePtr texture;
  int face = 0;

  bool operator==(const Attachment&) const = default;
};

// Level 0 of up to four textures of one size and format, fed by oc0 to oc3. Where one face is in two
// slots, the later output wins.
//
// The first texture owns the depth and stencil: one buffer for each sample count, shared by a cube's
// faces, and zero at first. A face keeps its samples until it is written to or is drawn to with another
// count; after that each sample starts as its pixel's colour.
struct Target {
  std::vector<Attachment> colours;
  int samples = 1;  // 1, 2, 4, 8 or 16
  bool hasDepthStencil = false;

  int width() const { return colours.front().texture->width; }
  int height() const { return colours.front().texture->height; }
  TexelFormat format() const { return colours.front().texture->format; }
  bool isOverridden(std::size_t slot) const {
    return std::find(colours.begin() + slot + 1, colours.end(), colours[slot]) != colours.end();
  }
  bool operator==(const Target&) const = default;
};

// Fills the whole target, whatever the scissor and masks. Values are in 0..1.
struct Clear {
  std::optional<std::array<double, 4>> colour;  // red first; see clearByte
  std::optional<float> depth;
  std::optional<std::uint8_t> stencil;
};

// AIR truncates a clear colour to 8 bits, where a draw rounds. Half-float targets take the value itself.
constexpr std::uint8_t clearByte(double channel) { return static_cast<std::uint8_t>(channel * 255); }

struct StencilFace {
  CompareMode compare = CompareMode::always;
  StencilAction onBothPass = StencilAction::keep;
  StencilAction onDepthFail = StencilAction::keep;
  StencilAction onDepthPassStencilFail = StencilAction::keep;

  bool operator==(const StencilFace&) const = default;
};

// Ignored where the target has no depth and stencil.
struct DepthStencilState {
  bool depthMask = true;
  CompareMode depthCompare = CompareMode::less;
  StencilFace front;
  StencilFace back;
  std::uint8_t reference = 0;
  std::uint8_t readMask = 255;
  std::uint8_t writeMask = 255;
  TestOrder order = TestOrder::documented;
};

struct BlendState {
  BlendFactor source = BlendFactor::one;
  BlendFactor destination = BlendFactor::zero;
  std::uint8_t colourMask = 15;  // red = 1, green = 2, blue = 4, alpha = 8
};

constexpr int wordCount(VertexFormat format) {
  return format == VertexFormat::bytes4 ? 1 : static_cast<int>(format) + 1;
}

struct VertexStream {
  int attribute = 0;
  BufferPtr buffer;
  int strideWords = 0;
  int offsetWords = 0;
  VertexFormat format = VertexFormat::float4;
  int instancesPerElement = 0;  // 0: the stream is indexed by vertex
};

// Serves both fs<slot> and vs<slot>. The LOD bias comes from the instruction.
struct SamplerBinding {
  int slot = 0;
  TexturePtr texture;
  agal::SamplerState state;
  int finestLevel = 0;  // above 0 while a texture is still streaming in
};

struct Draw {
  ProgramPtr program;
  std::vector<agal::Vec4> vertexConstants;  // as many as the usage's constantCount
  std::vector<agal::Vec4> fragmentConstants;
  std::vector<VertexStream> streams;     // one for each attribute that is read
  std::vector<SamplerBinding> samplers;  // one for each slot that is read; none is part of the target

  BufferPtr indices;
  int firstIndex = 0;
  int triangleCount = 0;
  int instanceCount = 1;

  TriangleFace culling = TriangleFace::none;
  FillMode fillMode = FillMode::solid;
  PixelRect scissor;  // inside the target; all of it when the scissor is off
  DepthStencilState depthStencil;
  BlendState blend;
  Deadline deadline = {};  // once it has passed, an engine may leave the draw unfinished
};

}  // namespace s3dref::raster
