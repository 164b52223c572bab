#include "backends/launch.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "backends/external/client.h"
#include "backends/installation.h"
#include "backends/web/parts.h"
#include "scene/json.h"

namespace s3dref::backends {
namespace {

using CommandLine = std::vector<std::string>;

struct NamedBackend {
  std::string_view name;
  CommandLine (*command)(const BackendChoice&);
  bool takesBuild = false;
};

CommandLine browserCommand(const BackendChoice& choice) {
  web::builtPart(choice.name == "ruffle" ? "player.swf" : "player.js");
  CommandLine command = web::nodeCommand("serve.mjs");
  command.push_back(choice.name);
  if (!choice.build.empty()) command.push_back(choice.build.string());
  return command;
}

const std::vector<NamedBackend>& namedBackends() {
  static const std::vector<NamedBackend> named{
      {"gl",
       [](const BackendChoice&) {
         return CommandLine{runningProgram(), "serve", "--backend", "gl"};
       }},
      {"openfl", browserCommand, true},
      {"ruffle", browserCommand, true},
      {"s3dref",
       [](const BackendChoice&) {
         return CommandLine{runningProgram(), "serve"};
       }},
  };
  return named;
}

CommandLine commandLineOf(const BackendChoice& choice) {
  const bool isPath = choice.name.find('/') != std::string::npos;
  for (const NamedBackend& backend : namedBackends()) {
    if (backend.name == choice.name && (backend.takesBuild || choice.build.empty()))
      return backend.command(choice);
  }
  if (!choice.build.empty())
    throw std::invalid_argument(
        fmt::format("--backend-build: {} is not a player", scene::inQuotes(choice.name)));
  if (isPath) return {choice.name};
  throw std::invalid_argument(
      fmt::format("there is no backend {}; there are {}, and a program's path, such as ./my-backend",
                  scene::inQuotes(choice.name), fmt::join(launchableNames(), ", ")));
}

}  // namespace

std::vector<std::string> launchableNames() {
  std::vector<std::string> names;
  for (const NamedBackend& backend : namedBackends()) names.emplace_back(backend.name);
  return names;
}

std::unique_ptr<oracle::Backend> launchBackend(const BackendChoice& choice) {
  CommandLine command = commandLineOf(choice);
  command.insert(command.end(), choice.arguments.begin(), choice.arguments.end());
  try {
    return startExternalBackend(std::move(command), choice.secondsPerScene);
  } catch (const oracle::BackendFailure& failure) {
    throw std::runtime_error(fmt::format("{} did not start: {}", choice.name, failure.what()));
  }
}

}  // namespace s3dref::backends
