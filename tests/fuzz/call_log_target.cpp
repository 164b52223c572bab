#include <fmt/format.h>

#include <algorithm>

#include "record/movie/call_log.h"
#include "scene/cut/prune.h"
#include "scene/play/dry_run.h"
#include "tests/fuzz/target.h"

// A movie's own code can write the log of its calls.
namespace s3dref::fuzz {
namespace {

// Uploads and read-backs allocate by these numbers, which would make inputs slow.
bool asksForMuchMemory(const scene::Call& call) {
  using enum scene::Role;
  if (call.role() != create && call.role() != configure && call.role() != readBack) return false;
  bool isMuch = false;
  call.visit([&](const auto& arguments) {
    calls::forEachArgument(arguments, [&]<class Argument>(const Argument& argument) {
      if constexpr (calls::OneOf<Argument, int, std::optional<int>>)
        isMuch |= argument > 256 && argument <= 16384;
    });
  });
  return isMuch;
}

Outcome runCallLog(std::string_view input) try {
  const scene::Script logged = record::readCallLog({input.begin(), input.end()}, {});
  if (std::ranges::any_of(logged.calls, asksForMuchMemory)) return std::nullopt;
  const scene::Script script = scene::withErrorsMarked(logged);
  if (script.frameCount == 0) return std::nullopt;
  const int last = script.frameCount - 1;
  require(scene::keepFrames(script, {last, last}).frameCount > 0, "the chosen frame is kept");
  return fmt::format("{} frames", script.frameCount);
} catch (const swf::FormatError&) {
  return std::nullopt;
}

void logName(swf::Bytes& log, std::string_view name) {
  swf::appendU16(log, name.size());
  swf::appendText(log, name);
}

std::uint32_t numberInLog(ResourceKind kind) { return static_cast<std::uint32_t>(kind) + 1; }

void logZeros(swf::Bytes& log, std::uint32_t count, std::size_t bytesEach) {
  swf::appendU32(log, count);
  log.resize(log.size() + count * bytesEach);
}

template <class Handle>
std::uint32_t numberInLog(calls::Ref<Handle> /*resource*/) {
  return numberInLog(calls::kindOf<Handle>().value_or(ResourceKind::texture));
}

template <class Argument>
void logArgument(swf::Bytes& log, const Argument& argument, int everyInteger) {
  if constexpr (calls::OneOf<Argument, bool, std::optional<Rectangle>>) {
    log.push_back(0);
  } else if constexpr (calls::OneOf<Argument, int, std::optional<int>>) {
    swf::appendU32(log, everyInteger);
  } else if constexpr (std::same_as<Argument, double>) {
    logZeros(log, 1, 4);
  } else if constexpr (std::same_as<Argument, calls::Bitmap>) {
    swf::appendU32(log, 1);
    logZeros(log, 1, 5);  // one opaque pixel
  } else if constexpr (requires { argument.isKnown(); }) {
    logName(log, namesOf(argument.value).front());
  } else if constexpr (requires { argument.index; }) {
    swf::appendU32(log, numberInLog(argument));
  } else {
    logZeros(log, 16, sizeof(*argument->data()));
  }
}

void logCall(swf::Bytes& log, const calls::Method& method, int everyInteger) {
  log.push_back(0);  // the viewport
  std::uint32_t receiver = 0;
  while (!method.isOf(receiver > 0 ? std::optional(static_cast<ResourceKind>(receiver - 1)) : std::nullopt))
    ++receiver;
  swf::appendU32(log, receiver);
  logName(log, method.name);
  const auto logEach = [&](const auto& argument) { logArgument(log, argument, everyInteger); };
  std::visit([&](const auto* defaults) { calls::forEachArgument(*defaults, logEach); }, method.defaults);
  if (method.made) swf::appendU32(log, numberInLog(*method.made));
}

// A seed for each call, which stands between the making of one resource of each kind and a frame.
Seeds callLogSeeds() {
  const auto logRole = [](swf::Bytes& log, scene::Role role, int everyInteger) {
    for (const calls::Method& method : calls::methods()) {
      if (method.role == role) logCall(log, method, everyInteger);
    }
  };
  Seeds seeds;
  for (const calls::Method& method : calls::methods()) {
    swf::Bytes log;
    logRole(log, scene::Role::configure, 32);
    logRole(log, scene::Role::create, 1);
    logRole(log, scene::Role::clear, 7);
    logCall(log, method, 0);
    logRole(log, scene::Role::present, 0);
    seeds.push_back(
        {{log.begin(), log.end()}, method.role == scene::Role::present ? "2 frames" : "1 frames"});
  }
  return seeds;
}

const Registration kCallLog("call_log", {runCallLog, callLogSeeds, Form::binary});

}  // namespace
}  // namespace s3dref::fuzz
