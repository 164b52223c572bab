#include "scene/script.h"

#include <fmt/core.h>

#include "scene/method.h"

namespace s3dref::scene {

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
