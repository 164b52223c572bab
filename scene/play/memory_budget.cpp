#include "scene/play/memory_budget.h"

#include <algorithm>
#include <utility>

#include "rasterizer/draw.h"

namespace s3dref::scene {
namespace {

// Beyond the image itself.
std::uint64_t targetBytesPerPixel(int colourBytes, int antiAlias, bool hasDepthStencil) {
  const int samples = std::clamp(antiAlias, 1, raster::kMaxSamples);
  return samples * ((samples > 1 ? colourBytes : 0) + (hasDepthStencil ? 4 : 0));
}

// At most: compressed textures are held decoded, and 16-bit ones widen when they are rendered into.
int heldBytesPerTexel(const ResourceInfo& info) {
  return info.format == TextureFormat::rgbaHalfFloat ? 8 : 4;
}

std::uint64_t texelCount(const ResourceInfo& info) {
  return static_cast<std::uint64_t>(info.width) * info.height *
         (info.kind == ResourceKind::cubeTexture ? 6 : 1);
}

std::uint64_t heldBytes(const ResourceInfo& info) {
  constexpr int kGrowthOfBytecode = 32;  // when it is decoded and compiled
  if (info.kind == ResourceKind::program) return kGrowthOfBytecode * info.bytes;
  if (info.kind == ResourceKind::videoTexture) return 4 * texelCount(info);
  if (!info.format) return info.bytes;
  const std::uint64_t topLevel = texelCount(info) * heldBytesPerTexel(info);
  return info.kind == ResourceKind::rectangleTexture ? topLevel : topLevel * 4 / 3;
}

// The window, and a copy of each layer, which may be as large as the largest bitmap.
std::uint64_t stageBytes(const Script& script) {
  if (!script.stage) return 0;
  std::size_t largest = 0;
  for (const BitmapData& bitmap : script.assets->bitmaps) largest = std::max(largest, bitmap.pixels.size());
  return 4 * (std::uint64_t{1} * script.stage->width * script.stage->height +
              (script.stage->videos.size() + 1) * largest);
}

// These grow with what is uploaded to them.
bool isSizedByUploads(ResourceKind kind) {
  return kind == ResourceKind::program || kind == ResourceKind::videoTexture;
}

}  // namespace

MemoryBudget::MemoryBudget(const Script& script)
    : script_(script),
      backBuffers_(script.viewports.size()),
      madeByContext_(script.viewports.size()),
      resources_(script.resources.size()),
      targets_(script.resources.size()),
      total_(script.assets->byteCount + stageBytes(script)) {
  if (total_ > script.maxMemory)
    throw SceneError(script.name + ": " + pastMemoryLimit("the stage", total_, script.maxMemory));
}

void MemoryBudget::admit(const Call& call, Session& session) {
  const Invocation c(session, call);
  if (call.method->name == "configureBackBuffer") {
    if (std::max(c.uint(0), c.uint(1)) > raster::kMaxTargetSide) return;  // Stage3D has an error for that
    const std::uint64_t backAndFront = 8;
    charge(backBuffers_[call.viewport],
           (backAndFront + targetBytesPerPixel(4, c.integer(2), c.flag(3))) * c.uint(0) * c.uint(1), call);
  } else if (call.method->role == Role::readBack) {
    const unsigned width = c.isNull(0) ? c.context().backBufferWidth() : c.uint(0);
    const unsigned height = c.isNull(1) ? c.context().backBufferHeight() : c.uint(1);
    if (std::max(width, height) <= raster::kMaxTargetSide)
      charge(readBack_, std::uint64_t{4} * width * height, call);
  } else if (call.method->name == "setRenderToTexture" && !c.isNull(0)) {
    const ResourceInfo info = c.texture(0).info();
    std::uint64_t& account = targets_[std::get<ResourceRef>(call.arguments[0]).index];
    charge(account,
           std::max(account,
                    texelCount(info) * targetBytesPerPixel(heldBytesPerTexel(info), c.integer(2), c.flag(1))),
           call);
  }
}

void MemoryBudget::record(const Call& call, const Session& session) {
  if (call.throws != 0) return;
  const bool resizes =
      call.method->role == Role::upload && call.method->kind && isSizedByUploads(*call.method->kind);
  if (call.method->role == Role::create || resizes) {
    charge(resources_[call.resource], heldBytes(session.resource(call.resource).info()), call);
  }
  if (call.method->role == Role::create) madeByContext_[call.viewport].push_back(call.resource);
  if (call.method->role != Role::dispose) return;
  const auto release = [&](std::size_t resource) {
    charge(resources_[resource], 0, call);
    charge(targets_[resource], 0, call);
  };
  if (call.resource >= 0) return release(call.resource);
  charge(backBuffers_[call.viewport], 0, call);
  for (const int resource : std::exchange(madeByContext_[call.viewport], {})) release(resource);
}

void MemoryBudget::charge(std::uint64_t& account, std::uint64_t bytes, const Call& call) {
  total_ = total_ - account + bytes;
  account = bytes;
  if (total_ > script_.maxMemory) {
    throw SceneError(describeCall(script_, call) + ": " + pastMemoryLimit("this", total_, script_.maxMemory));
  }
}

}  // namespace s3dref::scene
