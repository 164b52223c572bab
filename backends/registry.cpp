#include "backends/registry.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>

#include "backends/external/captured.h"
#include "backends/external/client.h"
#include "backends/gl/engine.h"
#include "backends/web/parts.h"
#include "base/json/json.h"
#include "base/os/paths.h"
#include "base/os/process.h"

namespace s3dref::backends {
namespace {

using CommandLine = std::vector<std::string>;

struct NamedBackend {
  std::string_view name;
  BackendFacts (*describe)();
  CommandLine (*command)(const BackendChoice&);
  bool takesBuild = false;
  std::unique_ptr<raster::Engine> (*makeEngine)(const Notice&) = nullptr;
};

CommandLine browserCommand(const BackendChoice& choice) {
  web::builtPart(choice.name == "ruffle" ? "player.swf" : "player.js");
  CommandLine command = web::nodeCommand("serve.mjs");
  command.push_back(choice.name);
  if (!choice.build.empty()) command.push_back(choice.build.string());
  return command;
}

BackendFacts describePlayer(const char* name, const char* title) {
  browserCommand({name});  // throws for a part that is missing
  return {fmt::format("{} in headless Chromium", title), ""};
}

const std::vector<NamedBackend>& namedBackends() {
  static const std::vector<NamedBackend> named{
#ifdef S3DREF_GL_BACKEND
      {"gl", gl::describeDriver,
       [](const BackendChoice&) {
         return CommandLine{runningProgram().string(), "serve", "--backend", "gl"};
       },
       false, gl::makeEngine},
#endif
      {"openfl", [] { return describePlayer("openfl", "OpenFL"); }, browserCommand, true},
      {"ruffle", [] { return describePlayer("ruffle", "Ruffle"); }, browserCommand, true},
      {"s3dref",
       [] {
         return BackendFacts{"s3dref", S3DREF_VERSION};
       },
       [](const BackendChoice&) {
         return CommandLine{runningProgram().string(), "serve"};
       }},
  };
  return named;
}

bool isPath(std::string_view name) { return withForwardSlashes(name).find('/') != std::string::npos; }

const NamedBackend& backendNamed(std::string_view name) {
  const auto found = std::ranges::find(namedBackends(), name, &NamedBackend::name);
  if (found != namedBackends().end()) return *found;
  if (name == "gl") throw Unsupported("this build of s3dref has no OpenGL backend; those for Linux have");
  throw std::invalid_argument(
      fmt::format("there is no backend {}; there are {}, and a program's path, such as ./my-backend",
                  inQuotes(name), fmt::join(backendNames(), ", ")));
}

CommandLine commandLineOf(const BackendChoice& choice) {
  const NamedBackend* named = isPath(choice.name) ? nullptr : &backendNamed(choice.name);
  if (!choice.build.empty() && (named == nullptr || !named->takesBuild))
    throw std::invalid_argument(fmt::format("--backend-build: {} is not a player", inQuotes(choice.name)));
  return named != nullptr ? named->command(choice) : CommandLine{choice.name};
}

}  // namespace

std::vector<std::string> backendNames() {
  std::vector<std::string> names;
  for (const NamedBackend& backend : namedBackends()) names.emplace_back(backend.name);
  return names;
}

BackendFacts describeBackend(std::string_view name) { return backendNamed(name).describe(); }

bool isEngine(std::string_view name) {
  return std::ranges::any_of(namedBackends(), [&](const NamedBackend& backend) {
    return backend.name == name && backend.makeEngine != nullptr;
  });
}

std::unique_ptr<raster::Engine> makeBackendEngine(std::string_view name, const Notice& notice) {
  if (!isPath(name) && backendNamed(name).makeEngine != nullptr) return backendNamed(name).makeEngine(notice);
  throw std::invalid_argument(
      fmt::format("the backend {} is a program of its own, which this command cannot use", inQuotes(name)));
}

std::unique_ptr<Backend> launchBackend(const BackendChoice& choice) {
  if (isPath(choice.name) && isCapture(choice.name)) return openCapture(choice.name);
  CommandLine command = commandLineOf(choice);
  command.insert(command.end(), choice.arguments.begin(), choice.arguments.end());
  try {
    return startExternalBackend(std::move(command), choice.secondsPerScene);
  } catch (const BackendFailure& failure) {
    throw std::runtime_error(fmt::format("{} did not start: {}", choice.name, failure.what()));
  }
}

}  // namespace s3dref::backends
