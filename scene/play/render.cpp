#include "scene/play/render.h"

#include <fmt/format.h>

#include "scene/play/warnings.h"

namespace s3dref::scene {
namespace {

class FrameCollector final : public WarningLog {
 public:
  FrameCollector(const Script& script, std::optional<int> onlyFrame, const FrameReceiver& receive)
      : WarningLog(script), onlyFrame_(onlyFrame), receive_(receive) {}

  bool wantsFrame(int index) override { return onlyFrame_.value_or(index) == index; }
  void frame(Frame&& taken) override { receive_(std::move(taken)); }

  void report(const WarningReceiver& warn) const {
    if (!warn) return;
    for (const std::string& text : warnings()) warn(text);
  }

 private:
  std::optional<int> onlyFrame_;
  const FrameReceiver& receive_;
};

}  // namespace

void renderScript(const Script& script, const ReplayOptions& options, std::optional<int> onlyFrame,
                  const FrameReceiver& receive, const WarningReceiver& warn) {
  if (onlyFrame) requireFrame(script, *onlyFrame);
  FrameCollector collector(script, onlyFrame, receive);
  try {
    replay(script, options, collector);
  } catch (const SceneError&) {
    collector.report(warn);
    throw;
  }
  collector.report(warn);
}

void requireFrame(const Script& script, int frame) {
  if (frame >= 0 && frame <= lastFrameOf(script)) return;
  throw SceneError(fmt::format("{}: there is no frame {}; frames count from 0, and the last is {}",
                               script.name, frame, lastFrameOf(script)));
}

int lastFrameOf(const Script& script) {
  if (script.frameCount == 0)
    throw SceneError(script.name +
                     ": the scene has no frame; end it with a call to present or drawToBitmapData");
  return script.frameCount - 1;
}

}  // namespace s3dref::scene
