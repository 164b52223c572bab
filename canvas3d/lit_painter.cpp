#include "canvas3d/lit_painter.h"

#include <algorithm>
#include <numeric>

#include "canvas3d/texture_size.h"
#include "canvas3d/uploads.h"
#include "rasterizer/argb.h"
#include "s3dref/agal.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::canvas3d {
namespace {

constexpr const char* kLitVertexProgram = R"(
  m44 op, va0, vc0
  mul vt0, va1.xyxy, vc4  // the places on both maps
  add v0, vt0, vc5
  mov v1, va2             // colour and light
)";

constexpr const char* kLitFragmentProgram = R"(
  abs ft0, v1.wwww
  tex ft0, ft0, fs0 <2d>  // the light's grey, rounded to a level
  mul ft0, ft0, fc2.xxxx
  add ft0, ft0, fc2.yyyy
  frc ft1, ft0
  sub ft0, ft0, ft1
  div ft0, ft0, fc2.xxxx
  tex ft1, v0, fs1 <2d>
  mul ft0, ft0, ft1
  mul ft0.xyz, ft0.xyz, v1.xyz
  tex ft1, v0.zwzw, fs2 <2d>
  mov ft0.w, ft1.y
  mul ft0, ft0, fc0
  sub ft1, ft0.wwww, fc2.zzzz
  kil ft1.x
  add oc, ft0, fc1
)";

}  // namespace

LitPainter::LitPainter(const Context3D& context, const CanvasMatrix& toClip) : context_(context) {
  Program3D program = context_.createProgram();
  program.upload(assembleAgal(ProgramType::vertex, kLitVertexProgram).bytecode,
                 assembleAgal(ProgramType::fragment, kLitFragmentProgram).bytecode);
  context_.setProgram(program);
  context_.setProgramConstantsFromMatrix(ProgramType::vertex, 0, toClip, true);
  BitmapData ramp(256, 1);
  for (int x = 0; x < ramp.width; ++x) ramp.at(x, 0) = argb::grey(80 + x * 175 / 255);
  context_.setTextureAt(0, uploadWithMipmaps(context_, ramp));
  context_.setSamplerStateAt(0, WrapMode::clamp, TextureFilter::linear, MipFilter::mipnone);
}

void LitPainter::drawSolid(std::span<const LitTriangle> triangles) {
  context_.setDepthTest(true, CompareMode::lessEqual);
  context_.setBlendFactors(BlendFactor::one, BlendFactor::zero);
  draw(triangles, 0.998F);
}

void LitPainter::drawTranslucent(std::span<const LitTriangle> triangles) {
  context_.setDepthTest(false, CompareMode::lessEqual);
  context_.setBlendFactors(BlendFactor::sourceAlpha, BlendFactor::oneMinusSourceAlpha);
  draw(triangles, 0);
}

void LitPainter::draw(std::span<const LitTriangle> triangles, float leastOpacity) {
  context_.setProgramConstantsFromVector(ProgramType::fragment, 2, {255, 0.5F, leastOpacity, 0});
  constexpr std::size_t kBatch = stage3d::kMaxVertices / 3;
  for (std::size_t first = 0; first < triangles.size(); first += kBatch)
    drawBatch(triangles.subspan(first, std::min(kBatch, triangles.size() - first)));
}

void LitPainter::drawBatch(std::span<const LitTriangle> triangles) {
  constexpr int kWordsPerCorner = 9;
  std::vector<float> words;
  for (const LitTriangle& triangle : triangles) {
    for (const auto& [at, colour, light] : triangle.corners)
      words.insert(words.end(), {at.x, at.y, at.z, at.s, at.t, colour[0], colour[1], colour[2], light});
  }
  const int count = static_cast<int>(triangles.size());
  std::vector<std::uint16_t> indices(3 * count);
  std::iota(indices.begin(), indices.end(), 0);
  Batch batch{context_.createVertexBuffer(3 * count, kWordsPerCorner), context_.createIndexBuffer(3 * count)};
  batch.vertices.uploadFromVector(words, 0, 3 * count);
  batch.indices.uploadFromVector(indices, 0, 3 * count);
  context_.setVertexBufferAt(0, batch.vertices, 0, VertexFormat::float3);
  context_.setVertexBufferAt(1, batch.vertices, 3, VertexFormat::float2);
  context_.setVertexBufferAt(2, batch.vertices, 5, VertexFormat::float4);
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && triangles[end].material == triangles[first].material) ++end;
    apply(*triangles[first].material);
    context_.drawTriangles(batch.indices, 3 * first, end - first);
  }
}

void LitPainter::apply(const Material& material) {
  const auto& [colour, glow, opacity, one, two, takesVertexColours] = material;
  context_.setProgramConstantsFromVector(ProgramType::vertex, 4,
                                         {one.scale[0], one.scale[1], two.scale[0], two.scale[1],
                                          one.offset[0], one.offset[1], two.offset[0], two.offset[1]});
  context_.setProgramConstantsFromVector(
      ProgramType::fragment, 0, {colour[0], colour[1], colour[2], opacity, glow[0], glow[1], glow[2], 0});
  bind(1, one);
  bind(2, two);
}

void LitPainter::bind(int sampler, const TextureMap& map) {
  Texture& texture = textures_[{map.image.get(), map.clamped}];
  if (!texture) {
    constexpr int kMaxSide = stage3d::maxTextureSide(Profile::standard);
    texture = uploadWithMipmaps(context_, map.image ? withTextureSize(*map.image, kMaxSide, map.clamped)
                                                    : BitmapData(1, 1, 0xFFFFFFFF));
  }
  context_.setTextureAt(sampler, texture);
  context_.setSamplerStateAt(sampler, map.clamped ? WrapMode::clamp : WrapMode::repeat, TextureFilter::linear,
                             MipFilter::miplinear);
}

}  // namespace s3dref::canvas3d
