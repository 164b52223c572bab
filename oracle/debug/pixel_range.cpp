#include "oracle/debug/pixel_range.h"

#include <set>

#include "oracle/debug/session_view.h"
#include "oracle/range/engine.h"
#include "oracle/suspects/tampering.h"
#include "oracle/verdict/doubts.h"
#include "oracle/verdict/frame_ranges.h"
#include "oracle/verdict/likeness.h"
#include "scene/play/replay.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::oracle {
namespace {

// Looking costs a copy of the back buffer, so only the calls that are known to reach the pixel get a look.
class RangeWatcher final : public scene::ReplayListener {
 public:
  RangeWatcher(const scene::Script& script, range::RangeEngine& engine, raster::PixelPosition pixel)
      : script_(script), engine_(engine), pixel_(pixel) {}

  void afterCall(const scene::Call& call, scene::Session& session) override {
    const raster::Target* back = backBufferOf(session.contexts[call.viewport]);
    if (!watched.contains(call.index) || back == nullptr || pixel_.x >= back->width() ||
        pixel_.y >= back->height())
      return;
    const auto look = [&](range::RangeEngine::View view) {
      engine_.setView(view);
      return stage3d::madeOpaque(stage3d::bitmapFrom(engine_.read(back->colours.front().texture, 0, 0)))
          .at(pixel_.x, pixel_.y);
    };
    const ColourSpan span{look(range::RangeEngine::View::low), look(range::RangeEngine::View::high)};
    if (steps.empty() || steps.back().after.low != span.low || steps.back().after.high != span.high)
      steps.push_back({&script_.calls[call.index], span});
  }

  std::set<std::size_t> watched;
  std::vector<RangeStep> steps;

 private:
  const scene::Script& script_;
  range::RangeEngine& engine_;
  raster::PixelPosition pixel_;
};

}  // namespace

int ColourSpan::width() const { return channelDistance(low, high); }

PixelRange rangeOfPixel(const scene::Script& script, raster::PixelPosition pixel, const PixelHistory& history,
                        const GpuModel& gpu) {
  const auto [x, y] = history.inTarget;
  const BoundsOptions options = forOneFrame(script, {.gpu = gpu,
                                                     .onlyFrame = history.frame,
                                                     .filter = filterFor(onlyWithin({x, y, x + 1, y + 1})),
                                                     .tracesErrors = true});
  const FrameBounds bounds = boundsOfFrame(script, options);
  const std::size_t at = static_cast<std::size_t>(pixel.y) * bounds.low.width + pixel.x;

  const auto engine =
      std::make_shared<range::RangeEngine>(range::RangeOptions{.gpu = gpu, .maxMemory = script.maxMemory});
  RangeWatcher watcher(script, *engine, history.inTarget);
  for (const PixelEvent& event : history.events) watcher.watched.insert(event.call->index);
  for (const std::int32_t call : {bounds.lastDraw[at], bounds.doubts[at].call}) {
    if (call != kNoCall) watcher.watched.insert(call);
  }
  replay(script, {.engine = options.filter(engine), .order = options.order, .excerpt = options.excerpt.get()},
         watcher);

  PixelRange range{{bounds.low.pixels[at], bounds.high.pixels[at]}, std::move(watcher.steps)};
  const DoubtedDraw& doubt = bounds.doubts[at];
  if (range.inFrame.width() > 0 && doubt.call != kNoCall) {
    range.widest = &script.calls[doubt.call];
    range.cause = causeOf(bounds, doubt);
  }
  return range;
}

}  // namespace s3dref::oracle
