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
  const auto area = [](int width, int height) -> std::uint64_t {
    // Stage3D has an error for the others.
    return std::min(width, height) >= 0 && std::max(width, height) <= raster::kMaxTargetSide
               ? std::uint64_t{1} * width * height
               : 0;
  };
  if (const auto* back = call.find<calls::ConfigureBackBuffer>()) {
    const std::uint64_t backAndFront = 8;
    charge(backBuffers_[call.viewport],
           (backAndFront + targetBytesPerPixel(4, back->antiAlias, back->enableDepthAndStencil)) *
               area(back->width, back->height),
           call);
  } else if (const auto* bitmap = call.find<calls::DrawToBitmapData>()) {
    const Context3D& context = session.contexts[call.viewport];
    charge(readBack_,
           4 * area(bitmap->width.value_or(context.backBufferWidth()),
                    bitmap->height.value_or(context.backBufferHeight())),
           call);
  } else if (const auto* target = call.find<calls::SetRenderToTexture>();
             target != nullptr && target->texture) {
    const ResourceInfo info = session.resource(target->texture.index).info();
    const std::uint64_t each =
        targetBytesPerPixel(heldBytesPerTexel(info), target->antiAlias, target->enableDepthAndStencil);
    std::uint64_t& account = targets_[target->texture.index];
    charge(account, std::max(account, texelCount(info) * each), call);
  }
}

void MemoryBudget::record(const Call& call, const Session& session) {
  if (call.throws != 0) return;
  const bool resizes = call.is<calls::UploadProgram, calls::UploadVideoFrame>();
  if (call.role() == Role::create || resizes) {
    charge(resources_[call.resource], heldBytes(session.resource(call.resource).info()), call);
  }
  if (call.role() == Role::create) madeByContext_[call.viewport].push_back(call.resource);
  if (call.role() != Role::dispose) return;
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
