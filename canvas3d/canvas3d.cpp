#include "s3dref/canvas3d.h"

#include <stdexcept>
#include <utility>

#include "agal_vm/float_mode.h"
#include "canvas3d/matrices.h"
#include "canvas3d/uploads.h"
#include "s3dref/agal.h"

namespace s3dref {
namespace canvas3d {
namespace {

// One program draws everything, so a second pass over a triangle finds exactly the depths of the first.
Program3D uploadCanvasProgram(Context3D& context) {
  Program3D program = context.createProgram();
  program.upload(assembleAgal(ProgramType::vertex, "m44 op, va0, vc0\nmov v0, va1").bytecode,
                 assembleAgal(ProgramType::fragment, "tex ft0, v0, fs0 <2d>\nmul oc, ft0, fc0").bytecode);
  return program;
}

// For premultiplied colours.
void setBlend(Context3D& context, Blend blend) {
  using enum BlendFactor;
  switch (blend) {
    case Blend::replace: return context.setBlendFactors(one, zero);
    case Blend::add: return context.setBlendFactors(one, one);
    case Blend::multiply: return context.setBlendFactors(destinationColor, oneMinusSourceAlpha);
    case Blend::alpha: return context.setBlendFactors(one, oneMinusSourceAlpha);
  }
}

void applyState(Context3D& context, const CanvasState& state, const Texture& white) {
  const DefaultFloatMode floatMode;
  const CanvasMatrix toClip =
      product(perspective(state, context.backBufferWidth(), context.backBufferHeight()), state.matrix);
  const auto [red, green, blue, alpha] = state.colour;
  context.setProgramConstantsFromMatrix(ProgramType::vertex, 0, toClip, true);
  context.setProgramConstantsFromVector(ProgramType::fragment, 0,
                                        {red * alpha, green * alpha, blue * alpha, alpha});
  context.setTextureAt(0, state.texture ? state.texture : white);
  context.setSamplerStateAt(0, state.wrap, TextureFilter::linear, MipFilter::miplinear);
  context.setDepthTest(true, state.ztest);
  setBlend(context, state.blend);
}

void applyFirst(CanvasMatrix& matrix, const CanvasMatrix& step) {
  const DefaultFloatMode floatMode;
  matrix = product(matrix, step);
}

void rotateFirst(CanvasMatrix& matrix, int axis, float degrees) {
  const DefaultFloatMode floatMode;
  matrix = product(matrix, rotation(axis, degrees));
}

}  // namespace
}  // namespace canvas3d

using namespace canvas3d;

struct Canvas3D::Parts {
  Context3D context;
  Texture white = nullptr;  // stands in for no texture
  bool inScene = false;
  std::vector<CanvasState> saved = {};
  MeshCache meshes = {};
};

Canvas3D::Canvas3D(int width, int height, int antiAlias, const Context3D& context)
    : parts_(std::make_unique<Parts>(Parts{context})) {
  Context3D& own = parts_->context;
  own.setEnableErrorChecking(true);
  own.setIgnoreResourceLimits(true);
  own.configureBackBuffer(width, height, antiAlias);
  own.setProgram(uploadCanvasProgram(own));
  parts_->white = createTexture(BitmapData(1, 1, 0xFFFFFFFF));
}

Canvas3D::Canvas3D(Canvas3D&&) noexcept = default;
Canvas3D& Canvas3D::operator=(Canvas3D&&) noexcept = default;
Canvas3D::~Canvas3D() = default;

void Canvas3D::save() { parts_->saved.push_back(static_cast<const CanvasState&>(*this)); }

void Canvas3D::restore() {
  if (parts_->saved.empty()) return;
  static_cast<CanvasState&>(*this) = parts_->saved.back();
  parts_->saved.pop_back();
}

void Canvas3D::translate(float x, float y, float z) {
  applyFirst(matrix, CanvasMatrix{{1, 0, 0, x}, {0, 1, 0, y}, {0, 0, 1, z}, {0, 0, 0, 1}});
}

void Canvas3D::scale(float x, float y, float z) {
  applyFirst(matrix, CanvasMatrix{{x, 0, 0, 0}, {0, y, 0, 0}, {0, 0, z, 0}, {0, 0, 0, 1}});
}

void Canvas3D::rotateX(float degrees) { rotateFirst(matrix, 0, degrees); }

void Canvas3D::rotateY(float degrees) { rotateFirst(matrix, 1, degrees); }

void Canvas3D::rotateZ(float degrees) { rotateFirst(matrix, 2, degrees); }

void Canvas3D::beginScene() {
  parts_->context.clear(background.red, background.green, background.blue);
  parts_->inScene = true;
}

void Canvas3D::endScene() {
  if (!std::exchange(parts_->inScene, false)) throw std::logic_error("endScene needs a beginScene before it");
  parts_->context.present();
  parts_->meshes.forgetUnused();
}

BitmapData Canvas3D::image() const { return parts_->context.frontBuffer(); }

void Canvas3D::drawTriangle(const ModelVertex& a, const ModelVertex& b, const ModelVertex& c) {
  Model3D triangle;
  *triangle.mesh_ = {{a, b, c}, {{0, 1, 2}}};
  draw3DModel(triangle);
}

void Canvas3D::draw3DModel(const Model3D& model) {
  if (!parts_->inScene) return;
  Context3D& context = parts_->context;
  applyState(context, *this, parts_->white);
  for (const Batch& batch : parts_->meshes.batchesOf(context, model.mesh_)) {
    context.setVertexBufferAt(0, batch.vertices, 0, VertexFormat::float3);
    context.setVertexBufferAt(1, batch.vertices, 3, VertexFormat::float2);
    context.drawTriangles(batch.indices);
  }
}

Texture Canvas3D::createTexture(const BitmapData& premultiplied) {
  return uploadWithMipmaps(parts_->context, premultiplied);
}

}  // namespace s3dref
