#include "cli/options/replay_arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <set>
#include <stdexcept>
#include <thread>

#include "backends/registry.h"
#include "cli/options/backend_arguments.h"
#include "cli/options/command.h"

namespace s3dref::cli {
namespace {

// The limit is on the process, so that it also holds for a backend. Files are replaced in one step, and
// none is left half written.
void exitAfter(double seconds) {
  std::thread([seconds] {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    printError(fmt::format("stopped at the limit of {} seconds (--timeout)", seconds));
    std::_Exit(static_cast<int>(ExitStatus::badInput));
  }).detach();
}

// `serve` makes an engine for each scene, and each would say the same.
void warnOnce(const std::string& message) {
  static std::set<std::string> said;
  if (said.insert(message).second) printWarning(message);
}

std::chrono::duration<double> parseSeconds(const std::string& text) {
  return std::chrono::duration<double>(parseReal(text, 0.001, 1e7));
}

void requireAvailable(InstructionSet wanted) {
  std::vector<std::string_view> names;
  for (const InstructionSet available : availableInstructionSets()) {
    if (available == wanted) return;
    names.push_back(nameOf(available));
  }
  throw std::invalid_argument(
      fmt::format("--isa: {} is not available here; there is {}", nameOf(wanted), fmt::join(names, ", ")));
}

}  // namespace

void ReplayArguments::declareMemoryLimit(Arguments& arguments) {
  arguments.add(
      "--max-memory", "MIB",
      fmt::format("Refuse a scene that needs more (default {})", limits_.maxMemory >> 20),
      [this](const std::string& given) { limits_.maxMemory = parseInteger(given, 1, 1 << 30) << 20; });
}

void ReplayArguments::declareLimits(Arguments& arguments) {
  declareMemoryLimit(arguments);
  arguments.add("--timeout", "SECONDS", "Stop with an error after this time",
                [](const std::string& given) { exitAfter(parseSeconds(given).count()); });
}

void ReplayArguments::declareLimitsOfEachScene(Arguments& arguments) {
  declareMemoryLimit(arguments);
  arguments.add("--timeout", "SECONDS", "Give up on a scene after this time, and go on with the others",
                [this](const std::string& given) { options_.timeLimit = parseSeconds(given); });
}

void ReplayArguments::declareEngine(Arguments& arguments) {
  EngineOptions& engine = options_.engineOptions;
  enumOption<EngineKind>(arguments, "--engine", engine.kind, "Both give the same bits (default fast)");
  declareThreads(arguments, engine.threads);
  enumOption<InstructionSet>(arguments, "--isa", engine.instructionSet,
                             "Instruction set (default: the best available)");
}

void ReplayArguments::declareOrder(Arguments& arguments) {
  enumOption<TestOrder>(arguments, "--order", options_.order,
                        "Order of the depth and stencil tests (default: the scene's)");
}

void ReplayArguments::declareBackend(Arguments& arguments) {
  arguments.text("--backend", backend_.name, "Use another renderer; 's3dref info' lists them").valueName =
      "NAME";
}

void ReplayArguments::declareAll(Arguments& arguments) {
  declareEngine(arguments);
  declareOrder(arguments);
  declareBackend(arguments);
  declareLimits(arguments);
}

void ReplayArguments::declareExternalBackends(Arguments& arguments) {
  allowsExternal_ = true;
  declareBackendOptions(arguments, backend_);
}

bool ReplayArguments::usesExternalBackend() const {
  if (!allowsExternal_ || backend_.name.empty()) return false;
  return !backends::isEngine(backend_.name) || !backend_.arguments.empty() || !backend_.build.empty();
}

LoadOptions ReplayArguments::loadOptions() const {
  return {limits_.maxMemory, options_.engineOptions.threads, commandLimits_.factor};
}

scene::ReplayOptions ReplayArguments::replayOptions() const {
  scene::ReplayOptions options = options_;
  if (options.engineOptions.instructionSet) requireAvailable(*options.engineOptions.instructionSet);
  if (backend_.name.empty()) return options;
  if (options.order == TestOrder::documented)
    throw std::invalid_argument("--order: a backend can only test in the gpu order");
  options.order = TestOrder::gpu;
  options.playsAllCalls = true;
  if (!usesExternalBackend()) options.engine = backends::makeBackendEngine(backend_.name, warnOnce);
  return options;
}

}  // namespace s3dref::cli
