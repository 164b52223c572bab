#include "scene/model/script.h"

#include <fmt/format.h>

#include <algorithm>

namespace s3dref::scene {

bool showsNothing(const Script& script) {
  const auto mustThrow = [](const Call& call) { return call.throws != 0; };
  return script.frameCount == 0 && std::none_of(script.calls.begin(), script.calls.end(), mustThrow);
}

int lastFrameOf(const Script& script) {
  if (script.frameCount == 0)
    throw SceneError(script.name +
                     ": the scene has no frame; end it with a call to present or drawToBitmapData");
  return script.frameCount - 1;
}

const Call& callOfFrame(const Script& script, int frame) {
  if (frame > lastFrameOf(script) || frame < 0) {
    throw SceneError(fmt::format("{}: there is no frame {}; frames count from 0, and the last is {}",
                                 script.name, frame, lastFrameOf(script)));
  }
  return *std::ranges::find_if(script.calls,
                               [&](const Call& call) { return call.yieldsFrame() && frame-- == 0; });
}

bool refersTo(const Call& call, const std::function<bool(int)>& isSuch) {
  bool found = false;
  call.visit([&](const auto& arguments) {
    calls::forEachArgument(arguments, [&](const auto& argument) {
      if constexpr (requires { argument.index; }) found |= argument && isSuch(argument.index);
    });
  });
  return found;
}

std::string describeCall(const Script& script, const Call& call) {
  const std::string line = call.line > 0 ? fmt::format(":{}", call.line) : "";  // a recorded call has none
  return fmt::format("{}{}: call {} ({})", script.name, line, call.index, call.method().name);
}

std::string pastMemoryLimit(std::string_view what, std::uint64_t needed, std::uint64_t limit) {
  constexpr std::uint64_t kMiB = 1 << 20;
  return fmt::format(
      "{} would bring the scene's memory to {} MiB, past the limit of {} MiB (--max-memory raises it)", what,
      (needed + kMiB - 1) / kMiB, limit / kMiB);
}

}  // namespace s3dref::scene
