#include "scene/model/invocation.h"
#include "scene/model/method.h"

namespace s3dref::scene {
namespace {

// Mipmapped textures refuse a null bitmap last of all, which is when they refuse an empty one.
template <class Upload>
void uploadNullableBitmap(Invocation& c, Upload upload) {
  constexpr int kInvalidBitmapData = 2015;
  if (!c.isNull(0)) return upload(c.bitmap(0));
  try {
    upload(BitmapData());
  } catch (const Stage3DError& error) {
    if (error.number() == kInvalidBitmapData) c.refuseNull(0);
    throw;
  }
}

template <class Kind>
void uploadAtf(Invocation& c) {
  c.self<Kind>().uploadCompressedTextureFromByteArray(c.bytes(0), c.uint(1), c.flag(2));
}

void uploadVertices(Invocation& c) {
  c.self<VertexBuffer3D>().uploadFromVector(c.numbers(0), c.integer(1), c.integer(2));
}

void uploadProgram(Invocation& c) {
  const ByteSpan vertexProgram = c.bytes(0);
  c.self<Program3D>().upload(vertexProgram, c.bytes(1));
}

// clang-format off
std::vector<Method> uploadingMethods() {
  using enum ValueType;
  const Parameter data{"data", bytes};
  const Parameter offset{"byteArrayOffset", integer};
  const Parameter source{"source", bitmap};
  const Parameter level{"miplevel", integer, 0.0};
  const Parameter side{"side", integer};
  const Parameter async{"async", boolean, 0.0};
  const std::vector<Parameter> vertices = {{"data", numbers}, {"startVertex", integer}, {"numVertices", integer}};
  return {
      {"uploadFromVector", Role::upload, vertices, uploadVertices, ResourceKind::vertexBuffer},
      {"uploadFromFloatVector", Role::upload, vertices, uploadVertices, ResourceKind::vertexBuffer},
      {"uploadFromByteArray", Role::upload, {data, offset, {"startVertex", integer}, {"numVertices", integer}},
       [](Invocation& c) {
         c.self<VertexBuffer3D>().uploadFromByteArray(c.bytes(0), c.integer(1), c.integer(2), c.integer(3));
       }, ResourceKind::vertexBuffer},

      {"uploadFromVector", Role::upload, {{"data", integers}, {"startOffset", integer}, {"count", integer}},
       [](Invocation& c) { c.self<IndexBuffer3D>().uploadFromVector(c.integers(0), c.integer(1), c.integer(2)); },
       ResourceKind::indexBuffer},
      {"uploadFromByteArray", Role::upload, {data, offset, {"startOffset", integer}, {"count", integer}},
       [](Invocation& c) {
         c.self<IndexBuffer3D>().uploadFromByteArray(c.bytes(0), c.integer(1), c.integer(2), c.integer(3));
       }, ResourceKind::indexBuffer},

      {"upload", Role::upload, {{"vertexProgram", bytes}, {"fragmentProgram", bytes}}, uploadProgram,
       ResourceKind::program},

      {"uploadFromBitmapData", Role::upload, {source, level},
       [](Invocation& c) {
         uploadNullableBitmap(c, [&](const BitmapData& b) { c.self<Texture>().uploadFromBitmapData(b, c.uint(1)); });
       }, ResourceKind::texture},
      {"uploadFromBitmapDataAsync", Role::upload, {source, level},
       [](Invocation& c) {
         uploadNullableBitmap(c, [&](const BitmapData& b) {
           c.self<Texture>().uploadFromBitmapDataAsync(b, c.uint(1));
         });
       }, ResourceKind::texture},
      {"uploadFromByteArray", Role::upload, {data, offset, level},
       [](Invocation& c) { c.self<Texture>().uploadFromByteArray(c.bytes(0), c.uint(1), c.uint(2)); },
       ResourceKind::texture},
      {"uploadFromByteArrayAsync", Role::upload, {data, offset, level},
       [](Invocation& c) { c.self<Texture>().uploadFromByteArrayAsync(c.bytes(0), c.uint(1), c.uint(2)); },
       ResourceKind::texture},
      {"uploadCompressedTextureFromByteArray", Role::upload, {data, offset, async}, uploadAtf<Texture>,
       ResourceKind::texture},

      {"uploadFromBitmapData", Role::upload, {source, side, level},
       [](Invocation& c) {
         uploadNullableBitmap(c, [&](const BitmapData& b) {
           c.self<CubeTexture>().uploadFromBitmapData(b, c.uint(1), c.uint(2));
         });
       }, ResourceKind::cubeTexture},
      {"uploadFromByteArray", Role::upload, {data, offset, side, level},
       [](Invocation& c) { c.self<CubeTexture>().uploadFromByteArray(c.bytes(0), c.uint(1), c.uint(2), c.uint(3)); },
       ResourceKind::cubeTexture},
      {"uploadCompressedTextureFromByteArray", Role::upload, {data, offset, async}, uploadAtf<CubeTexture>,
       ResourceKind::cubeTexture},

      {"uploadFromBitmapData", Role::upload, {source},
       [](Invocation& c) { c.self<RectangleTexture>().uploadFromBitmapData(c.bitmap(0)); },
       ResourceKind::rectangleTexture},
      {"uploadFromBitmapDataAsync", Role::upload, {source},
       [](Invocation& c) { c.self<RectangleTexture>().uploadFromBitmapDataAsync(c.bitmap(0)); },
       ResourceKind::rectangleTexture},
      {"uploadFromByteArray", Role::upload, {data, offset},
       [](Invocation& c) { c.self<RectangleTexture>().uploadFromByteArray(c.bytes(0), c.uint(1)); },
       ResourceKind::rectangleTexture},
      {"uploadFromByteArrayAsync", Role::upload, {data, offset},
       [](Invocation& c) { c.self<RectangleTexture>().uploadFromByteArrayAsync(c.bytes(0), c.uint(1)); },
       ResourceKind::rectangleTexture},

      {"uploadFrame", Role::upload, {{"frame", bitmap}},
       [](Invocation& c) { c.self<VideoTexture>().uploadFrame(c.bitmap(0)); }, ResourceKind::videoTexture},
  };
}
// clang-format on

}  // namespace

std::span<const Method> resourceMethods() {
  static const std::vector<Method> methods = [] {
    std::vector<Method> all = uploadingMethods();
    for (std::size_t kind = 0; kind < namesOf(ResourceKind{}).size(); ++kind) {
      all.push_back({"dispose",
                     Role::dispose,
                     {},
                     [](Invocation& c) { c.disposeSelf(); },
                     static_cast<ResourceKind>(kind)});
    }
    return all;
  }();
  return methods;
}

}  // namespace s3dref::scene
