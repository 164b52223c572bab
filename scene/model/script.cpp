#include "scene/model/script.h"

#include <fmt/format.h>

#include <algorithm>

#include "scene/model/method.h"

namespace s3dref::scene {

bool showsNothing(const Script& script) {
  const auto mustThrow = [](const Call& call) { return call.throws != 0; };
  return script.frameCount == 0 && std::none_of(script.calls.begin(), script.calls.end(), mustThrow);
}

std::string describeCall(const Script& script, const Call& call) {
  return fmt::format("{}:{}: call {} ({})", script.name, call.line, call.index, call.method->name);
}

std::string pastMemoryLimit(std::string_view what, std::uint64_t needed, std::uint64_t limit) {
  constexpr std::uint64_t kMiB = 1 << 20;
  return fmt::format(
      "{} would bring the scene's memory to {} MiB, past the limit of {} MiB (--max-memory raises it)", what,
      (needed + kMiB - 1) / kMiB, limit / kMiB);
}

}  // namespace s3dref::scene
