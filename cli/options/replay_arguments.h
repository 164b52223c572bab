#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "backends/registry.h"
#include "base/limits.h"
#include "cli/options/arguments.h"
#include "s3dref/enum_names.h"
#include "scene/render.h"

namespace s3dref::cli {

// An option whose words are an enum's names. `value` is that enum, or an optional one.
template <class Enum, class Target>
Parameter& enumOption(Arguments& arguments, const char* names, Target& value, const char* help) {
  const EnumNames words = namesOf(Enum{});
  return arguments.choice(names, {words.begin(), words.end()}, help,
                          [&value](std::size_t index) { value = static_cast<Enum>(index); });
}

// The options that commands which play scenes have in common.
class ReplayArguments {
 public:
  explicit ReplayArguments(const Limits& commandLimits) : commandLimits_(commandLimits) {}

  void declareLimits(Arguments& arguments);   // --max-memory, --timeout
  void declareEngine(Arguments& arguments);   // --engine, --threads, --isa
  void declareOrder(Arguments& arguments);    // --order
  void declareBackend(Arguments& arguments);  // --backend
  void declareAll(Arguments& arguments);
  // In place of declareLimits, for a suite: --timeout sets ReplayOptions::timeLimit.
  void declareLimitsOfEachScene(Arguments& arguments);
  // Lets --backend name a player or a program too, which replayOptions() then leaves to the command.
  void declareExternalBackends(Arguments& arguments);

  LoadOptions loadOptions() const;
  scene::Script load(const std::filesystem::path& file) const {
    return scene::loadScript(file, loadOptions());
  }
  // Each call starts the backend anew, if one was asked for.
  scene::ReplayOptions replayOptions() const;

  const backends::BackendChoice& backendChoice() const { return backend_; }
  const std::string& backend() const { return backend_.name; }  // empty for our own engines
  std::optional<TestOrder> order() const { return options_.order; }
  bool usesExternalBackend() const;

 private:
  void declareMemoryLimit(Arguments& arguments);

  const Limits& commandLimits_;
  scene::ReplayOptions options_;
  LoadOptions limits_;
  backends::BackendChoice backend_;
  bool allowsExternal_ = false;
};

}  // namespace s3dref::cli
