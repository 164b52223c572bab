// Context3D: the create… methods.
#include <fmt/format.h>

#include <bit>

#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

template <class Handle>
Handle adopt(ContextState& context, std::shared_ptr<ResourceState> resource, std::uint64_t charge) {
  context.ledger.add(*resource, charge);
  resource->context = &context;
  return Access::wrap<Handle>(std::move(resource));
}

// Harman says that ignoreResourceLimits lifts the limits on sizes too, but not how far
// (airsdk/Adobe-Runtime-Support, issues 196, 2388 and 3731).
constexpr int kLiftedBufferLength = 1 << 22;
constexpr int kLiftedTextureSide = 8192;  // from standardExtended

int longestBuffer(const ContextState& context, int usual) {
  return context.ledger.ignoresLimits ? kLiftedBufferLength : usual;
}

struct BufferSize {
  const char* parameter;
  int value;
  int max;
};

void checkBufferSizes(std::initializer_list<BufferSize> sizes) {
  for (const BufferSize& size : sizes) {
    if (size.value > 0) continue;
    throw flashError(size.value < 0 ? 2004 : 3671, fmt::format("{} is {}", size.parameter, size.value));
  }
  for (const BufferSize& size : sizes) {
    if (size.value <= size.max) continue;
    throw flashError(3670, fmt::format("{} is {}; the most is {}", size.parameter, size.value, size.max));
  }
}

std::shared_ptr<BufferState> newBuffer(ResourceKind kind, int count, int wordsPerVertex, BufferUsage usage) {
  auto buffer = std::make_shared<BufferState>(kind);
  buffer->count = count;
  buffer->wordsPerVertex = wordsPerVertex;
  buffer->usage = usage;
  buffer->storage = std::make_shared<raster::Buffer>(raster::Buffer{buffer->byteCount()});
  return buffer;
}

VertexBuffer3D addVertexBuffer(ContextState& context, int count, int words, int instancesPerElement,
                               BufferUsage usage) {
  checkBufferSizes({{"numVertices", count, longestBuffer(context, kMaxVertices)},
                    {"data32PerVertex", words, kMaxWordsPerVertex}});
  const auto buffer = newBuffer(ResourceKind::vertexBuffer, count, words, usage);
  buffer->instancesPerElement = instancesPerElement;
  auto handle = adopt<VertexBuffer3D>(context, buffer, buffer->byteCount());
  if (instancesPerElement == 0) {
    context.report(calls::CreateVertexBuffer{count, words, usage}, buffer.get());
  } else {
    context.report(calls::CreateInstanceBuffer{count, words, instancesPerElement, usage}, buffer.get());
  }
  return handle;
}

std::string profileCause(const ContextState& context) {
  return fmt::format("the profile is {}", nameOf(context.profile));
}

void checkTextureSize(const ContextState& context, const TextureState& texture) {
  const int width = texture.width;
  const int height = texture.height;
  const std::string size = fmt::format("the size is {}x{}", width, height);
  const bool isLifted = context.ledger.ignoresLimits && context.profile >= Profile::standardExtended;
  const int maxSide = isLifted ? kLiftedTextureSide : maxTextureSide(context.profile);
  const bool fits = std::max(width, height) <= maxSide;

  if (width < 1 || height < 1) throw flashError(3681, size);
  if (!texture.hasMipmaps()) {
    const std::optional<SwapChain>& chain = context.targets.swapChain;
    if (fits || (chain && width <= std::max(maxSide, chain->back.width()) &&
                 height <= std::max(maxSide, chain->back.height()))) {
      return;
    }
    throw flashError(3766, size + " and " + profileCause(context), {maxSide});
  }
  if (!std::has_single_bit<unsigned>(width) || !std::has_single_bit<unsigned>(height))
    throw flashError(3682, size);
  if (texture.isCube() && width > kMaxCubeSide) throw flashError(3705, size);
  if (!fits) throw flashError(3683, size + " and " + profileCause(context), {maxSide});
}

void checkTextureFormat(const ContextState& context, const TextureState& texture) {
  if (texture.format == TextureFormat::rgbaHalfFloat && !hasHalfFloatTextures(context.profile)) {
    throw flashError(3759, "rgbaHalfFloat needs standardConstrained or above, and " + profileCause(context));
  }
  if (!isCompressed(texture.format)) return;
  if (!texture.hasMipmaps()) throw flashError(3762, fmt::format("the format is {}", nameOf(texture.format)));
  if (std::min(texture.width, texture.height) < kMinCompressedSide) {
    throw flashError(3745, fmt::format("the size is {}x{}", texture.width, texture.height));
  }
}

void checkStreamingLevels(const TextureState& texture) {
  if (texture.streamingLevels >= 0 && texture.streamingLevels < texture.levelCount()) return;
  throw flashError(texture.streamingLevels < 0 ? 2004 : 3711,
                   fmt::format("streamingLevels is {}; it may be 0 to {}", texture.streamingLevels,
                               texture.levelCount() - 1));
}

void reserveAsTarget(raster::Engine& engine, const TextureState& texture) {
  // A 16-bit texture would grow to 32 bits, and others cannot be targets at all.
  const bool rendersAsItIs =
      texture.format == TextureFormat::bgra || texture.format == TextureFormat::rgbaHalfFloat;
  if (!rendersAsItIs || texture.streamingLevels > 0) return;
  for (int face = 0; face < texture.faceCount(); ++face)
    engine.reserve({.colours = {{texture.storage, face}}});
}

void reportNewTexture(CallReporter& report, TextureState& texture, bool optimized) {
  if (texture.isCube()) {
    report(calls::CreateCubeTexture{texture.width, texture.format, optimized, texture.streamingLevels},
           &texture);
  } else if (texture.hasMipmaps()) {
    report(calls::CreateTexture{texture.width, texture.height, texture.format, optimized,
                                texture.streamingLevels},
           &texture);
  } else {
    report(calls::CreateRectangleTexture{texture.width, texture.height, texture.format, optimized}, &texture);
  }
}

template <class Handle>
Handle addTexture(ContextState& context, ResourceKind kind, int width, int height, TextureFormat format,
                  bool optimizeForRenderToTexture, int streamingLevels) {
  context.throwIfDisposed();
  const auto texture = std::make_shared<TextureState>(kind);
  texture->format = accepted(format, "textureFormat");
  texture->width = width;
  texture->height = height;
  texture->streamingLevels = streamingLevels;
  if (kind == ResourceKind::rectangleTexture && !hasRectangleTextures(context.profile)) {
    throw flashError(3782, "baselineConstrained has no rectangle textures");
  }
  checkTextureSize(context, *texture);
  checkTextureFormat(context, *texture);
  checkStreamingLevels(*texture);
  texture->allocate();

  // Flash allows for mipmaps by charging half as much again.
  const std::uint64_t bytes = texture->bytesAs(format);
  auto handle = adopt<Handle>(context, texture, texture->hasMipmaps() ? bytes * 3 / 2 : bytes);
  reportNewTexture(context.report, *texture, optimizeForRenderToTexture);
  if (optimizeForRenderToTexture) reserveAsTarget(context.engine(), *texture);
  return handle;
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

VertexBuffer3D Context3D::createVertexBuffer(int numVertices, int data32PerVertex, BufferUsage bufferUsage) {
  state_->throwIfDisposed();
  return addVertexBuffer(*state_, numVertices, data32PerVertex, 0, accepted(bufferUsage, "bufferUsage"));
}

VertexBuffer3D Context3D::createVertexBufferForInstances(int numVertices, int data32PerVertex,
                                                         int instancesPerElement, BufferUsage bufferUsage) {
  state_->throwIfDisposed();
  accepted(bufferUsage, "bufferUsage");
  if (!hasInstancing(state_->profile)) throw flashError(3787, profileCause(*state_));
  if (instancesPerElement < 1) throw flashError(3784, fmt::format("it is {}", instancesPerElement));
  return addVertexBuffer(*state_, numVertices, data32PerVertex, instancesPerElement, bufferUsage);
}

IndexBuffer3D Context3D::createIndexBuffer(int numIndices, BufferUsage bufferUsage) {
  state_->throwIfDisposed();
  accepted(bufferUsage, "bufferUsage");
  checkBufferSizes({{"numIndices", numIndices, longestBuffer(*state_, kMaxIndices)}});
  const auto buffer = newBuffer(ResourceKind::indexBuffer, numIndices, 1, bufferUsage);
  auto handle = adopt<IndexBuffer3D>(*state_, buffer, buffer->byteCount());
  state_->report(calls::CreateIndexBuffer{numIndices, bufferUsage}, buffer.get());
  return handle;
}

Program3D Context3D::createProgram() {
  state_->throwIfDisposed();
  auto handle = adopt<Program3D>(*state_, std::make_shared<ProgramState>(), 0);
  state_->report(calls::CreateProgram{}, Access::find<ResourceState>(handle));
  return handle;
}

Texture Context3D::createTexture(int width, int height, TextureFormat format, bool optimizeForRenderToTexture,
                                 int streamingLevels) {
  return addTexture<Texture>(*state_, ResourceKind::texture, width, height, format,
                             optimizeForRenderToTexture, streamingLevels);
}

CubeTexture Context3D::createCubeTexture(int size, TextureFormat format, bool optimizeForRenderToTexture,
                                         int streamingLevels) {
  return addTexture<CubeTexture>(*state_, ResourceKind::cubeTexture, size, size, format,
                                 optimizeForRenderToTexture, streamingLevels);
}

RectangleTexture Context3D::createRectangleTexture(int width, int height, TextureFormat format,
                                                   bool optimizeForRenderToTexture) {
  return addTexture<RectangleTexture>(*state_, ResourceKind::rectangleTexture, width, height, format,
                                      optimizeForRenderToTexture, 0);
}

VideoTexture Context3D::createVideoTexture() {
  state_->throwIfDisposed();
  auto handle = adopt<VideoTexture>(*state_, std::make_shared<TextureState>(ResourceKind::videoTexture), 0);
  state_->report(calls::CreateVideoTexture{}, Access::find<ResourceState>(handle));
  return handle;
}

}  // namespace s3dref
