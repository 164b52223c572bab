#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/model/script.h"

// What a scene's resources cost, as Context3D::totalGPUMemory counts it.
namespace s3dref::scene {

struct Saving {
  TextureFormat format;
  std::uint64_t bytes;  // fewer than now
};

struct InventoryItem {
  std::string id;
  ResourceInfo info;
  // The smaller formats that Stage3D would take for this texture: without alpha if all of its uploads are
  // opaque.
  std::optional<Saving> sixteenBit = std::nullopt;
  std::optional<Saving> compressed = std::nullopt;
};

struct Inventory {
  std::vector<InventoryItem> items;  // in the order of creation, the disposed ones too
  std::uint64_t totalBytes = 0;
  std::uint64_t peakBytes = 0;  // the most that was alive at once
  std::uint64_t sixteenBitSaving = 0;
  std::uint64_t compressedSaving = 0;
};

// Replays the script without drawing. Throws SceneError.
Inventory takeInventory(const Script& script);

}  // namespace s3dref::scene
