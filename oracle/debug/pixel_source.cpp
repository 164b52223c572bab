#include "oracle/debug/pixel_source.h"

#include <fmt/format.h>

#include "oracle/debug/session_view.h"
#include "scene/play/replay.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::oracle {
namespace {

class SourceFinder final : public scene::ReplayListener {
 public:
  SourceFinder(const scene::Script& script, raster::PixelPosition pixel, int frame)
      : script_(script),
        pixel_(pixel),
        frame_(frame),
        frameCall_(callOfFrame(script, frame).index),
        presents_(script.viewports.size()) {}

  void afterCall(const scene::Call& call, scene::Session& session) override {
    if (call.role() == scene::Role::present) presents_[call.viewport] = call.index;
    if (call.index != frameCall_) return;
    if (call.role() == scene::Role::readBack) {
      findInReadBack(session, call);
    } else if (script_.stage) {
      findOnStage(session);
    } else {
      source = {.viewport = call.viewport, .pixel = pixel_, .lastCall = call.index};
    }
  }

  bool wantsFrame(int index) override { return index == frame_; }

  void frame(scene::Frame&& taken) override {
    requirePixelWithin(pixel_, taken.image.width, taken.image.height,
                       fmt::format("{}: frame {}", script_.name, frame_));
    source.colour = storedColourOf({taken.image.at(pixel_.x, pixel_.y), 0}, raster::TexelFormat::bgra8);
  }

  PixelSource source;

 private:
  static bool hasPixel(const Context3D& context, raster::PixelPosition pixel) {
    const raster::Target* back = backBufferOf(context);
    return back != nullptr &&
           raster::PixelRect{0, 0, back->width(), back->height()}.contains(pixel.x, pixel.y);
  }

  void findInReadBack(const scene::Session& session, const scene::Call& call) {
    const auto& copy = call.as<calls::DrawToBitmapData>();
    const BitmapData& bitmap = session.readBack;
    const raster::PixelRect from =
        stage3d::roundEdges(copy.srcRect.value_or(Rectangle{0, 0, 1.0 * bitmap.width, 1.0 * bitmap.height}));
    const raster::PixelRect to = stage3d::roundEdges({copy.destX, copy.destY});
    const raster::PixelPosition pixel{pixel_.x - to.left + from.left, pixel_.y - to.top + from.top};
    if (!from.contains(pixel.x, pixel.y) || !hasPixel(session.contexts[call.viewport], pixel)) {
      source.remark = "drawToBitmapData copies nothing to it";
      return;
    }
    source = {.viewport = call.viewport, .pixel = pixel, .lastCall = call.index};
    if (pixel != pixel_)
      source.remark = fmt::format("it is pixel {},{} of the back buffer", pixel.x, pixel.y);
  }

  // Viewports are opaque, so only the foremost counts.
  void findOnStage(const scene::Session& session) {
    source.remark = "no Stage3D shows there";
    for (int viewport = 0; viewport < std::ssize(presents_); ++viewport) {
      const Stage3D layer = session.stage.stage3D(viewport);
      const raster::PixelRect corner = stage3d::roundEdges({layer.x(), layer.y()});
      const raster::PixelPosition pixel{pixel_.x - corner.left, pixel_.y - corner.top};
      if (!layer.visible() || !hasPixel(session.contexts[viewport], pixel)) continue;
      source = {{},
                viewport,
                pixel,
                presents_[viewport],
                fmt::format("it is pixel {},{} of Stage3D {}", pixel.x, pixel.y, viewport)};
    }
    const BitmapData* over = script_.stage ? script_.stage->displayList : nullptr;
    if (over != nullptr && pixel_.x < over->width && pixel_.y < over->height &&
        over->at(pixel_.x, pixel_.y) != 0) {
      source.remark += ", and the display list lies over it";
    }
  }

  const scene::Script& script_;
  raster::PixelPosition pixel_;
  int frame_;
  std::size_t frameCall_;
  std::vector<std::size_t> presents_;  // each viewport's latest
};

}  // namespace

PixelSource sourceOfPixel(const scene::Script& script, const PixelQuestion& question,
                          const scene::Excerpt& excerpt) {
  SourceFinder finder(script, question.pixel, excerpt.frame);
  scene::replay(script, {.order = question.order, .excerpt = &excerpt}, finder);
  return finder.source;
}

void requirePixelWithin(raster::PixelPosition pixel, int width, int height, const std::string& subject) {
  if (raster::PixelRect{0, 0, width, height}.contains(pixel.x, pixel.y)) return;
  throw SceneError(
      fmt::format("{} is {}x{}, so it has no pixel {},{}", subject, width, height, pixel.x, pixel.y));
}

}  // namespace s3dref::oracle
