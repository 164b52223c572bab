#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "scene/render.h"

// Pictures of what a frame hides: its making, its depth and stencil, and its textures.
namespace s3dref::oracle {

enum class Plane : std::uint8_t { colour, depth, stencil };

struct SnapshotRequest {
  // When. With neither, it is just before the frame is presented.
  std::optional<int> afterCall = std::nullopt;
  std::optional<int> afterDraw = std::nullopt;  // counted from 0 within the frame
  // Of what. With no texture's id, of the target that is being drawn to, or at the end of the back buffer.
  std::string texture = {};
  int face = 0;
  int level = 0;
  Plane plane = Plane::colour;

  bool isPlainFrame() const { return !afterCall && !afterDraw && texture.empty() && plane == Plane::colour; }
};

struct Snapshot {
  int frame = 0;
  BitmapData image;
  std::string caption;  // what it shows and, for depth and stencil, what its greys stand for
};

// One for `onlyFrame`, or for each frame; with `afterCall` there is just one. Later calls are not played.
// Throws SceneError, also if what is asked for does not exist at that moment.
void takeSnapshots(const scene::Script& script, const scene::ReplayOptions& options,
                   const SnapshotRequest& request, std::optional<int> onlyFrame,
                   const std::function<void(Snapshot&&)>& receive);

}  // namespace s3dref::oracle
