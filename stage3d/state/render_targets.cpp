#include "stage3d/state/render_targets.h"

#include <algorithm>
#include <bit>

namespace s3dref::stage3d {
namespace {

const char* differenceBetween(const TextureTarget& a, const TextureTarget& b) {
  if (a.texture->width != b.texture->width || a.texture->height != b.texture->height) {
    return "the targets differ in size";
  }
  if (a.texture->format != b.texture->format) return "the targets differ in format";
  if (a.hasDepthStencil != b.hasDepthStencil) return "the targets differ in enableDepthAndStencil";
  return a.antiAlias != b.antiAlias ? "the targets differ in antiAlias" : nullptr;
}

}  // namespace

int sampleCount(int antiAlias) {
  return static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::clamp(antiAlias, 1, raster::kMaxSamples))));
}

void RenderTargets::selectBackBuffer() {
  slots_ = {};
  textures_.colours.clear();
}

void RenderTargets::select(int slot, TextureTarget target) {
  if (slot == 0 && !target.texture) return selectBackBuffer();
  slots_[slot] = std::move(target);
  textures_.colours.clear();
  for (const TextureTarget& bound : slots_) {
    if (bound.texture) textures_.colours.push_back({bound.texture->storage, bound.face});
  }
  textures_.samples = sampleCount(slots_[0].antiAlias);
  textures_.hasDepthStencil = slots_[0].hasDepthStencil;
}

void RenderTargets::forget(const ResourceState& resource) {
  for (int slot = 0; slot < agal::kMaxColourOutputs; ++slot) {
    if (slots_[slot].texture.get() == &resource) select(slot, {});
  }
}

void RenderTargets::checkUsable(Faults& faults) const {
  if (!swapChain) faults.note(3698, "call configureBackBuffer first");
  for (const TextureTarget& slot : slots_) {
    if (!slot.texture) continue;
    if (isCompressed(slot.texture->format)) faults.note(3746, "a render target has a compressed format");
    if (isBackBuffer()) {
      faults.note(3728, "a texture is bound to a later colour output, but none to output 0");
    } else if (const char* difference = differenceBetween(slots_[0], slot)) {
      faults.note(3729, difference);
    }
  }
}

void RenderTargets::checkCleared(Faults& faults) const {
  if (!isBackBuffer()) {
    for (const TextureTarget& slot : slots_) {
      if (slot.texture && !slot.texture->cleared) faults.note(3777, "the target texture was never cleared");
    }
  } else if (swapChain) {
    if ((swapChain->clearedMask & kClearColor) == 0) {
      faults.note(3692, "the back buffer's colour was not cleared in this frame");
    } else if (swapChain->back.hasDepthStencil && swapChain->clearedMask != kClearAll) {
      faults.note(3692, "the back buffer's depth and stencil were not both cleared in this frame");
    }
  }
}

bool RenderTargets::includes(const ResourceState& resource) const {
  return std::ranges::any_of(slots_,
                             [&](const TextureTarget& slot) { return slot.texture.get() == &resource; });
}

std::bitset<agal::kMaxColourOutputs> RenderTargets::boundOutputs() const {
  std::bitset<agal::kMaxColourOutputs> outputs = 1;
  for (int slot = 1; slot < agal::kMaxColourOutputs; ++slot) outputs[slot] = slots_[slot].texture != nullptr;
  return outputs;
}

void RenderTargets::noteClear(std::uint32_t mask) {
  if (isBackBuffer()) swapChain->clearedMask |= mask & kClearAll;
  for (const TextureTarget& slot : slots_) {
    if (slot.texture) slot.texture->cleared = true;
  }
  noteDraw();
}

void RenderTargets::noteDraw() {
  for (const TextureTarget& slot : slots_) {
    if (slot.texture) slot.texture->filledLevels[slot.face] = slot.texture->wholeChain();
  }
}

}  // namespace s3dref::stage3d
