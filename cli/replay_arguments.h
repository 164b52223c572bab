#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments.h"
#include "s3dref/enum_names.h"
#include "scene/replay.h"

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
  void declareLimits(Arguments& arguments);   // --max-memory, --timeout
  void declareEngine(Arguments& arguments);   // --engine, --threads, --isa
  void declareOrder(Arguments& arguments);    // --order
  void declareBackend(Arguments& arguments);  // --backend
  void declareAll(Arguments& arguments);
  // In place of declareLimits, for a suite: --timeout sets ReplayOptions::timeLimit.
  void declareLimitsOfEachScene(Arguments& arguments);

  LoadOptions loadOptions() const;
  scene::Script load(const std::filesystem::path& file) const {
    return scene::loadScript(file, loadOptions());
  }
  // Each call starts the backend anew, if one was asked for.
  scene::ReplayOptions replayOptions() const;

  const std::string& backend() const { return backend_; }  // empty for our own engines

 private:
  void declareMemoryLimit(Arguments& arguments);

  scene::ReplayOptions options_;
  LoadOptions limits_;
  std::string backend_;
};

}  // namespace s3dref::cli
