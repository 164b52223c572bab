#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "s3dref/context3d.h"

namespace s3dref {

namespace stage3d {
struct ViewportState;
}

// flash.display.Stage3D: one opaque viewport of a Stage. Copies name the same one.
class Stage3D {
 public:
  // Both finish at once, and call the onContext3DCreate handler before they return. While a context lives,
  // a further request gives that one.
  Context3D requestContext3D(RenderMode context3DRenderMode = RenderMode::automatic,
                             Profile profile = Profile::baseline);
  Context3D requestContext3DMatchingProfiles(std::span<const Profile> profiles);
  std::optional<Context3D> context3D() const;

  // The context3DCreate event: after a request, a loss, or Context3D::dispose(true).
  void onContext3DCreate(std::function<void(Context3D)> handler);
  // Not in Stage3D. Acts out a lost device: the context is disposed, and a new one is made.
  void loseContext3D();

  // Stage pixels, from -8191 to 8191; shown at the nearest whole one.
  double x() const;
  double y() const;
  void setX(double x);
  void setY(double y);
  bool visible() const;
  void setVisible(bool visible);

 private:
  friend struct stage3d::Access;
  explicit Stage3D(std::shared_ptr<stage3d::ViewportState> state) : state_(std::move(state)) {}

  std::shared_ptr<stage3d::ViewportState> state_;
};

// A StageVideo: an opaque frame, stretched over its viewport with the nearest pixel.
struct VideoSurface {
  BitmapData frame;
  std::optional<Rectangle> viewPort = std::nullopt;  // by default the frame's size, at the top left
};

// What the player's window shows. From back to front: its colour, videos, stage3Ds, displayList.
class Stage {
 public:
  static constexpr int kStage3DCount = 4;

  explicit Stage(const ContextOptions& options = {});  // for the contexts that it makes

  Stage3D stage3D(int index) const;

  // Each viewport shows what its context last presented. The result is opaque.
  BitmapData composite(int width, int height) const;

  std::uint32_t color = 0xFFFFFF;  // 0xRRGGBB
  std::vector<VideoSurface> videos;
  BitmapData displayList;  // premultiplied, at the top left

 private:
  friend struct stage3d::Access;
  std::vector<Stage3D> stage3Ds_;
};

}  // namespace s3dref
