#include "scene/render.h"

#include <algorithm>

#include "scene/cut/warnings.h"

namespace s3dref::scene {
namespace {

// A listener of either kind that hands over one frame, or all.
template <class Listener>
struct FrameCollector final : Listener {
  using Listener::Listener;

  bool wantsFrame(int index) override { return onlyFrame.value_or(index) == index; }
  void frame(Frame&& taken) override { receive(std::move(taken)); }
  bool isDone(const Call& call) override { return &call == last; }

  FrameReceiver receive;
  std::optional<int> onlyFrame;
  const Call* last = nullptr;
};

void replayAndWarn(const ReplayOptions& options, WarningLog& log, const WarningReceiver& warn) {
  const auto report = [&] {
    if (warn) std::ranges::for_each(log.warnings(), warn);
  };
  try {
    replay(log.script(), options, log);
  } catch (const SceneError&) {
    report();
    throw;
  }
  report();
}

Frame frameOfExcerpt(const Script& script, const ReplayOptions& options) {
  Frame only;
  FrameCollector<ReplayListener> collector;
  collector.receive = [&](Frame&& taken) { only = std::move(taken); };
  collector.onlyFrame = options.excerpt->frame;
  replay(script, options, collector);
  return only;
}

}  // namespace

void renderFrames(const Script& script, const ReplayOptions& options, const FrameReceiver& receive,
                  const WarningReceiver& warn) {
  FrameCollector<WarningLog> collector(script);
  collector.receive = receive;
  replayAndWarn(options, collector, warn);
}

Frame renderFrame(const Script& script, const ReplayOptions& options, std::optional<int> frame,
                  const WarningReceiver& warn) {
  constexpr int kFramesWorthASurvey = 3;  // it makes every call once more
  if (options.excerpt != nullptr) return frameOfExcerpt(script, options);
  const int wanted = frame.value_or(lastFrameOf(script));
  if (wanted >= kFramesWorthASurvey && !options.playsAllCalls) {
    const Excerpt excerpt = surveyFrame(script, wanted, options, !frame, warn);
    if (warn) std::ranges::for_each(excerpt.warnings, warn);
    ReplayOptions ofExcerpt = options;
    ofExcerpt.excerpt = &excerpt;
    return frameOfExcerpt(script, ofExcerpt);
  }
  Frame only;
  FrameCollector<WarningLog> collector(script);
  collector.receive = [&](Frame&& taken) { only = std::move(taken); };
  collector.onlyFrame = wanted;
  if (frame) collector.last = &callOfFrame(script, wanted);
  replayAndWarn(options, collector, warn);
  return only;
}

}  // namespace s3dref::scene
