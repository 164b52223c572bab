#include <algorithm>

#include "record/movie/call_log.h"
#include "scene/model/method.h"
#include "scene/play/dry_run.h"
#include "scene/play/prune.h"
#include "tests/fuzz/target.h"

// A movie's own code can write the log of its calls.
namespace s3dref::fuzz {
namespace {

// Uploads and read-backs allocate by these numbers, which would make inputs slow.
bool asksForMuchMemory(const scene::Call& call) {
  using enum scene::Role;
  if (call.method->role != create && call.method->role != configure && call.method->role != readBack)
    return false;
  return std::ranges::any_of(call.arguments, [](const scene::Value& value) {
    const auto* number = std::get_if<double>(&value);
    return number != nullptr && *number > 256 && *number <= 16384;
  });
}

bool runCallLog(std::string_view input) try {
  const scene::Script logged = record::readCallLog({input.begin(), input.end()}, {});
  if (std::ranges::any_of(logged.calls, asksForMuchMemory)) return false;
  const scene::Script script = scene::withErrorsMarked(logged);
  if (script.frameCount == 0) return false;
  const int last = script.frameCount - 1;
  require(scene::withErrorsMarked(scene::keepFrames(script, {last, last})).frameCount > 0,
          "the chosen frame is kept");
  return true;
} catch (const swf::FormatError&) {
  return false;
}

void logName(swf::Bytes& log, std::string_view name) {
  swf::appendU16(log, name.size());
  swf::appendText(log, name);
}

std::uint32_t numberInLog(ResourceKind kind) { return static_cast<std::uint32_t>(kind) + 1; }

void logArgument(swf::Bytes& log, const scene::Parameter& parameter, int everyInteger) {
  using enum scene::ValueType;
  const auto logZeros = [&](std::uint32_t count, std::size_t bytesEach) {
    swf::appendU32(log, count);
    log.resize(log.size() + count * bytesEach);
  };
  switch (parameter.type) {
    case boolean:
    case rectangle: return log.push_back(0);
    case integer: return swf::appendU32(log, everyInteger);
    case number: return logZeros(1, 4);
    case name: return logName(log, parameter.names.front());
    case bytes: return logZeros(16, 1);
    case bitmap: swf::appendU32(log, 1); return logZeros(1, 5);  // one opaque pixel
    case vertexBuffer: return swf::appendU32(log, numberInLog(ResourceKind::vertexBuffer));
    case indexBuffer: return swf::appendU32(log, numberInLog(ResourceKind::indexBuffer));
    case program: return swf::appendU32(log, numberInLog(ResourceKind::program));
    case texture: return swf::appendU32(log, numberInLog(ResourceKind::texture));
    default: return logZeros(16, 4);
  }
}

void logCall(swf::Bytes& log, const scene::Method& method, int everyInteger) {
  const bool creates = method.role == scene::Role::create;
  log.push_back(0);  // the viewport
  swf::appendU32(log, method.kind && !creates ? numberInLog(*method.kind) : 0);
  logName(log, method.name);
  for (const scene::Parameter& parameter : method.parameters) logArgument(log, parameter, everyInteger);
  if (creates) swf::appendU32(log, numberInLog(*method.kind));
}

// A seed for each call, which stands between the making of one resource of each kind and a frame.
Seeds callLogSeeds() {
  const auto logRole = [](swf::Bytes& log, scene::Role role, int everyInteger) {
    for (const scene::Method& method : scene::contextMethods()) {
      if (method.role == role) logCall(log, method, everyInteger);
    }
  };
  Seeds seeds;
  for (const auto methods : {scene::contextMethods(), scene::resourceMethods()}) {
    for (const scene::Method& method : methods) {
      swf::Bytes log;
      logRole(log, scene::Role::configure, 32);
      logRole(log, scene::Role::create, 1);
      logRole(log, scene::Role::clear, 7);
      logCall(log, method, 0);
      logRole(log, scene::Role::present, 0);
      seeds.emplace_back(log.begin(), log.end());
    }
  }
  return seeds;
}

const Registration kCallLog("call_log", {runCallLog, callLogSeeds, Form::binary});

}  // namespace
}  // namespace s3dref::fuzz
