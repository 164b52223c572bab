#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <optional>

#include "rasterizer/draw.h"
#include "stage3d/state/faults.h"
#include "stage3d/state/resource_state.h"

namespace s3dref::stage3d {

// antiAlias is a request: it rounds down to 1, 2, 4, 8 or 16 samples.
int sampleCount(int antiAlias);

struct SwapChain {
  raster::Target back;
  raster::Target front;
  std::uint32_t clearedMask = 0;  // the back buffer's planes that were cleared since the last present
};

struct TextureTarget {
  std::shared_ptr<TextureState> texture;  // null in a free slot
  int face = 0;
  bool hasDepthStencil = false;
  int antiAlias = 0;
};

// Where clears and draws go, and whether they may.
class RenderTargets {
 public:
  void selectBackBuffer();
  void select(int slot, TextureTarget target);
  // A texture that is disposed leaves its slots.
  void forget(const ResourceState& resource);

  void checkUsable(Faults& faults) const;
  void checkCleared(Faults& faults) const;
  bool includes(const ResourceState& resource) const;
  const std::array<TextureTarget, agal::kMaxColourOutputs>& slots() const { return slots_; }

  // These need a configured back buffer.
  const raster::Target& current() const { return isBackBuffer() ? swapChain->back : textures_; }
  std::bitset<agal::kMaxColourOutputs> boundOutputs() const;
  void noteClear(std::uint32_t mask);
  void noteDraw();

  std::optional<SwapChain> swapChain;

 private:
  bool isBackBuffer() const { return !slots_[0].texture; }

  std::array<TextureTarget, agal::kMaxColourOutputs> slots_;
  raster::Target textures_;  // the slots, as the engine takes them
};

}  // namespace s3dref::stage3d
