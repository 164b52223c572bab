#include <fmt/format.h>

#include "rasterizer/draw.h"
#include "scene/model/invocation.h"
#include "scene/model/method.h"
#include "stage3d/state/errors.h"

// Where several arguments can be refused, they are read one statement at a time: Flash reports the first.
namespace s3dref::scene {
namespace {

void drawToBitmapData(Invocation& c) {
  const int width = c.isNull(0) ? std::max(1, c.context().backBufferWidth()) : c.integer(0);
  const int height = c.isNull(1) ? std::max(1, c.context().backBufferHeight()) : c.integer(1);
  if (std::min(width, height) < 1 || std::max(width, height) > raster::kMaxTargetSide) {
    throw stage3d::flashError(
        2015, fmt::format("a side of {}x{} is not from 1 to {}", width, height, raster::kMaxTargetSide));
  }
  c.session().readBack = BitmapData(width, height);
  c.context().copyBackBuffer(c.session().readBack, c.rectangle(2), Point{c.number(3), c.number(4)});
}

void setVertexBufferAt(Invocation& c) {
  const VertexFormat format = c.isNull(1) ? VertexFormat::float4 : c.name<VertexFormat>(3);
  c.context().setVertexBufferAt(c.integer(0), c.resource<VertexBuffer3D>(1), c.integer(2), format);
}

void setSamplerStateAt(Invocation& c) {
  const auto wrap = c.name<WrapMode>(1);
  const auto filter = c.name<TextureFilter>(2);
  c.context().setSamplerStateAt(c.integer(0), wrap, filter, c.name<MipFilter>(3));
}

void setConstantsFromVector(Invocation& c) {
  const auto type = c.name<ProgramType>(0);
  c.context().setProgramConstantsFromVector(type, c.integer(1), c.numbers(2), c.integer(3));
}

void setConstantsFromByteArray(Invocation& c) {
  const auto type = c.name<ProgramType>(0);
  c.context().setProgramConstantsFromByteArray(type, c.integer(1), c.integer(2), c.bytes(3), c.uint(4));
}

void setConstantsFromMatrix(Invocation& c) {
  const auto type = c.name<ProgramType>(0);
  c.context().setProgramConstantsFromMatrix(type, c.integer(1), c.numbers(2).first<16>(), c.flag(3));
}

void setStencilActions(Invocation& c) {
  const auto face = c.name<TriangleFace>(0);
  const auto compare = c.name<CompareMode>(1);
  const auto onBothPass = c.name<StencilAction>(2);
  const auto onDepthFail = c.name<StencilAction>(3);
  c.context().setStencilActions(face, compare, onBothPass, onDepthFail, c.name<StencilAction>(4));
}

void setBlendFactors(Invocation& c) {
  const auto source = c.name<BlendFactor>(0);
  c.context().setBlendFactors(source, c.name<BlendFactor>(1));
}

void requestContext3D(Invocation& c) {
  const auto mode = c.name<RenderMode>(0);
  const Profile profile = c.isNull(1) ? Profile::baseline : c.name<Profile>(1);
  c.context() = c.stage3D().requestContext3D(mode, c.session().forcedProfile.value_or(profile));
}

void setVideoFrame(Invocation& c) {
  std::vector<VideoSurface>& videos = c.session().stage.videos;
  if (c.uint(0) >= videos.size())
    throw stage3d::flashError(2006, fmt::format("the stage has {} videos", videos.size()));
  videos[c.uint(0)].frame = c.isNull(1) ? BitmapData() : c.bitmap(1);
}

// clang-format off
std::vector<Method> frameMethods() {
  using enum ValueType;
  return {
      {"requestContext3D", Role::configure,
       {nameParameter("context3DRenderMode", RenderMode::automatic), nameParameter("profile", Profile::baseline)},
       requestContext3D},
      {"configureBackBuffer", Role::configure,
       {{"width", integer}, {"height", integer}, {"antiAlias", integer}, {"enableDepthAndStencil", boolean, 1.0},
        {"wantsBestResolution", boolean, 0.0}, {"wantsBestResolutionOnBrowserZoom", boolean, 0.0}},
       [](Invocation& c) {
         c.context().configureBackBuffer(c.integer(0), c.integer(1), c.integer(2), c.flag(3), c.flag(4), c.flag(5));
       }},
      {"clear", Role::clear,
       {{"red", number, 0.0}, {"green", number, 0.0}, {"blue", number, 0.0}, {"alpha", number, 1.0},
        {"depth", number, 1.0}, {"stencil", integer, 0.0}, {"mask", integer, -1.0}},
       [](Invocation& c) {
         c.context().clear(c.number(0), c.number(1), c.number(2), c.number(3), c.number(4), c.uint(5), c.uint(6));
       }},
      {"drawTriangles", Role::draw,
       {{"indexBuffer", indexBuffer}, {"firstIndex", integer, 0.0}, {"numTriangles", integer, -1.0}},
       [](Invocation& c) { c.context().drawTriangles(c.resource<IndexBuffer3D>(0), c.integer(1), c.integer(2)); }},
      {"drawTrianglesInstanced", Role::draw,
       {{"indexBuffer", indexBuffer}, {"numInstances", integer}, {"firstIndex", integer, 0.0},
        {"numTriangles", integer, -1.0}},
       [](Invocation& c) {
         c.context().drawTrianglesInstanced(c.resource<IndexBuffer3D>(0), c.integer(1), c.integer(2), c.integer(3));
       }},
      {"drawToBitmapData", Role::readBack,
       {{"width", integer, Value()}, {"height", integer, Value()}, {"srcRect", rectangle, Value()},
        {"destX", number, 0.0}, {"destY", number, 0.0}},
       drawToBitmapData},
      {"present", Role::present, {}, [](Invocation& c) { c.context().present(); }},
      {"dispose", Role::dispose, {{"recreate", boolean, 1.0}}, [](Invocation& c) { c.context().dispose(c.flag(0)); }},
  };
}

std::vector<Method> creatingMethods() {
  using enum ValueType;
  const Parameter usage = nameParameter("bufferUsage", BufferUsage::staticDraw);
  const Parameter format = nameParameter<TextureFormat>("textureFormat");
  const Parameter optimize{"optimizeForRenderToTexture", boolean};
  const Parameter streaming{"streamingLevels", integer, 0.0};
  return {
      {"createVertexBuffer", Role::create, {{"numVertices", integer}, {"data32PerVertex", integer}, usage},
       [](Invocation& c) {
         c.created(c.context().createVertexBuffer(c.integer(0), c.integer(1), c.name<BufferUsage>(2)));
       }, ResourceKind::vertexBuffer},
      {"createVertexBufferForInstances", Role::create,
       {{"numVertices", integer}, {"data32PerVertex", integer}, {"instancesPerElement", integer}, usage},
       [](Invocation& c) {
         c.created(c.context().createVertexBufferForInstances(c.integer(0), c.integer(1), c.integer(2),
                                                              c.name<BufferUsage>(3)));
       }, ResourceKind::vertexBuffer},
      {"createIndexBuffer", Role::create, {{"numIndices", integer}, usage},
       [](Invocation& c) { c.created(c.context().createIndexBuffer(c.integer(0), c.name<BufferUsage>(1))); },
       ResourceKind::indexBuffer},
      {"createProgram", Role::create, {},
       [](Invocation& c) { c.created(c.context().createProgram()); }, ResourceKind::program},
      {"createTexture", Role::create, {{"width", integer}, {"height", integer}, format, optimize, streaming},
       [](Invocation& c) {
         c.created(c.context().createTexture(c.integer(0), c.integer(1), c.name<TextureFormat>(2), c.flag(3),
                                             c.integer(4)));
       }, ResourceKind::texture},
      {"createCubeTexture", Role::create, {{"size", integer}, format, optimize, streaming},
       [](Invocation& c) {
         c.created(c.context().createCubeTexture(c.integer(0), c.name<TextureFormat>(1), c.flag(2), c.integer(3)));
       }, ResourceKind::cubeTexture},
      {"createRectangleTexture", Role::create, {{"width", integer}, {"height", integer}, format, optimize},
       [](Invocation& c) {
         c.created(c.context().createRectangleTexture(c.integer(0), c.integer(1), c.name<TextureFormat>(2),
                                                      c.flag(3)));
       }, ResourceKind::rectangleTexture},
      {"createVideoTexture", Role::create, {},
       [](Invocation& c) { c.created(c.context().createVideoTexture()); }, ResourceKind::videoTexture},
  };
}

std::vector<Method> shaderInputMethods() {
  using enum ValueType;
  const Parameter type = nameParameter<ProgramType>("programType");
  const Parameter first{"firstRegister", integer};
  const std::vector<Parameter> fromVector = {type, first, {"data", numbers}, {"numRegisters", integer, -1.0}};
  return {
      {"setProgram", Role::state, {{"program", program}},
       [](Invocation& c) { c.context().setProgram(c.resource<Program3D>(0)); }},
      {"setVertexBufferAt", Role::state,
       {{"index", integer}, {"buffer", vertexBuffer}, {"bufferOffset", integer, 0.0},
        nameParameter("vertexStreamFormat", VertexFormat::float4)},
       setVertexBufferAt},
      {"setTextureAt", Role::state, {{"sampler", integer}, {"texture", texture}},
       [](Invocation& c) { c.context().setTextureAt(c.integer(0), c.texture(1)); }},
      {"setSamplerStateAt", Role::state,
       {{"sampler", integer}, nameParameter<WrapMode>("wrap"), nameParameter<TextureFilter>("filter"),
        nameParameter<MipFilter>("mipfilter")},
       setSamplerStateAt},
      {"setProgramConstantsFromVector", Role::state, fromVector, setConstantsFromVector},
      {"setProgramConstantsFromFloatVector", Role::state, fromVector, setConstantsFromVector},
      {"setProgramConstantsFromByteArray", Role::state,
       {type, first, {"numRegisters", integer}, {"data", bytes}, {"byteArrayOffset", integer}},
       setConstantsFromByteArray},
      {"setProgramConstantsFromMatrix", Role::state,
       {type, first, {"matrix", matrix}, {"transposedMatrix", boolean, 0.0}}, setConstantsFromMatrix},
  };
}

std::vector<Method> fixedFunctionMethods() {
  using enum ValueType;
  return {
      {"setRenderToBackBuffer", Role::state, {}, [](Invocation& c) { c.context().setRenderToBackBuffer(); }},
      {"setRenderToTexture", Role::state,
       {{"texture", texture}, {"enableDepthAndStencil", boolean, 0.0}, {"antiAlias", integer, 0.0},
        {"surfaceSelector", integer, 0.0}, {"colorOutputIndex", integer, 0.0}},
       [](Invocation& c) {
         c.context().setRenderToTexture(c.texture(0), c.flag(1), c.integer(2), c.integer(3), c.integer(4));
       }},
      {"setCulling", Role::state, {nameParameter<TriangleFace>("triangleFaceToCull")},
       [](Invocation& c) { c.context().setCulling(c.name<TriangleFace>(0)); }},
      {"setFillMode", Role::state, {nameParameter<FillMode>("fillMode")},
       [](Invocation& c) { c.context().setFillMode(c.name<FillMode>(0)); }},
      {"setScissorRectangle", Role::state, {{"rectangle", rectangle}},
       [](Invocation& c) { c.context().setScissorRectangle(c.rectangle(0)); }},
      {"setDepthTest", Role::state, {{"depthMask", boolean}, nameParameter<CompareMode>("passCompareMode")},
       [](Invocation& c) { c.context().setDepthTest(c.flag(0), c.name<CompareMode>(1)); }},
      {"setStencilReferenceValue", Role::state,
       {{"referenceValue", integer}, {"readMask", integer, 255.0}, {"writeMask", integer, 255.0}},
       [](Invocation& c) { c.context().setStencilReferenceValue(c.uint(0), c.uint(1), c.uint(2)); }},
      {"setStencilActions", Role::state,
       {nameParameter("triangleFace", TriangleFace::frontAndBack), nameParameter("compareMode", CompareMode::always),
        nameParameter("actionOnBothPass", StencilAction::keep), nameParameter("actionOnDepthFail", StencilAction::keep),
        nameParameter("actionOnDepthPassStencilFail", StencilAction::keep)},
       setStencilActions},
      {"setBlendFactors", Role::state,
       {nameParameter<BlendFactor>("sourceFactor"), nameParameter<BlendFactor>("destinationFactor")}, setBlendFactors},
      {"setColorMask", Role::state, {{"red", boolean}, {"green", boolean}, {"blue", boolean}, {"alpha", boolean}},
       [](Invocation& c) { c.context().setColorMask(c.flag(0), c.flag(1), c.flag(2), c.flag(3)); }},
  };
}

std::vector<Method> contextProperties() {
  using enum ValueType;
  return {
      {"enableErrorChecking", Role::property, {{"value", boolean}},
       [](Invocation& c) { c.context().setEnableErrorChecking(c.flag(0)); }},
      {"ignoreResourceLimits", Role::property, {{"value", boolean}},
       [](Invocation& c) { c.context().setIgnoreResourceLimits(c.flag(0)); }},
      {"maxBackBufferWidth", Role::property, {{"value", integer}},
       [](Invocation& c) { c.context().setMaxBackBufferWidth(c.integer(0)); }},
      {"maxBackBufferHeight", Role::property, {{"value", integer}},
       [](Invocation& c) { c.context().setMaxBackBufferHeight(c.integer(0)); }},
  };
}

std::vector<Method> layerMethods() {
  using enum ValueType;
  std::vector<Method> methods = {
      {"x", Role::property, {{"value", number}}, [](Invocation& c) { c.stage3D().setX(c.number(0)); }},
      {"y", Role::property, {{"value", number}}, [](Invocation& c) { c.stage3D().setY(c.number(0)); }},
      {"visible", Role::property, {{"value", boolean}}, [](Invocation& c) { c.stage3D().setVisible(c.flag(0)); }},
      {"displayList", Role::property, {{"value", bitmap}},
       [](Invocation& c) { c.session().stage.displayList = c.isNull(0) ? BitmapData() : c.bitmap(0); }},
      {"setVideoFrame", Role::upload, {{"index", integer}, {"frame", bitmap}}, setVideoFrame},
  };
  for (Method& method : methods) method.needsStage = true;
  return methods;
}
// clang-format on

}  // namespace

std::span<const Method> contextMethods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all;
    for (const auto group : {shaderInputMethods, fixedFunctionMethods, frameMethods, creatingMethods,
                             contextProperties, layerMethods}) {
      for (Method& method : group()) all.push_back(std::move(method));
    }
    return all;
  }();
  return methods;
}

}  // namespace s3dref::scene
