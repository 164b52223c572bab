#include "scene/memory_budget.h"

#include <algorithm>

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
  if (!info.format) return info.bytes;
  const std::uint64_t topLevel = texelCount(info) * heldBytesPerTexel(info);
  return info.kind == ResourceKind::rectangleTexture ? topLevel : topLevel * 4 / 3;
}

}  // namespace

MemoryBudget::MemoryBudget(const Script& script)
    : script_(script),
      backBuffers_(script.viewports.size()),
      resources_(script.resources.size()),
      targets_(script.resources.size()),
      total_(script.assets->byteCount) {}

void MemoryBudget::admit(const Call& call, Session& session) {
  const Invocation c(session, call);
  if (call.method->name == "configureBackBuffer") {
    if (std::max(c.uint(0), c.uint(1)) > raster::kMaxTargetSide) return;  // Stage3D has an error for that
    const std::uint64_t backAndFront = 8;
    charge(backBuffers_[call.viewport],
           (backAndFront + targetBytesPerPixel(4, c.integer(2), c.flag(3))) * c.uint(0) * c.uint(1), call);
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
  if (call.method->role == Role::create) {
    charge(resources_[call.resource], heldBytes(session.resource(call.resource).info()), call);
  }
  if (call.method->role != Role::dispose) return;
  const auto release = [&](std::size_t resource) {
    charge(resources_[resource], 0, call);
    charge(targets_[resource], 0, call);
  };
  if (call.resource >= 0) return release(call.resource);
  charge(backBuffers_[call.viewport], 0, call);
  for (std::size_t resource = 0; resource < resources_.size(); ++resource) {
    if (script_.resources[resource].viewport == call.viewport) release(resource);
  }
}

void MemoryBudget::charge(std::uint64_t& account, std::uint64_t bytes, const Call& call) {
  total_ = total_ - account + bytes;
  account = bytes;
  if (total_ > script_.maxMemory) {
    throw SceneError(describeCall(script_, call) + ": " + pastMemoryLimit("this", total_, script_.maxMemory));
  }
}

}  // namespace s3dref::scene
