#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "backends/common/backend.h"
#include "rasterizer/engine.h"

// From the name of a backend to a running one. An unknown name is a std::invalid_argument.
namespace s3dref::backends {

struct BackendChoice {
  std::string name;  // one of backendNames(), or the path of a program or capture, with a slash
  std::vector<std::string> arguments = {};  // added to its command line
  std::filesystem::path build = {};         // the user's own build of a player
  double secondsPerScene = 120;
};

std::vector<std::string> backendNames();
// All that is known without starting a browser. Throws std::runtime_error if it cannot run here.
BackendFacts describeBackend(std::string_view name);

// In a process of its own, so that it can crash in safety. Throws std::runtime_error if it does not start.
std::unique_ptr<Backend> launchBackend(const BackendChoice& choice);

// Some backends can also take the place of our engine, in this process. They test in the `gpu` order.
bool isEngine(std::string_view name);
std::unique_ptr<raster::Engine> makeBackendEngine(std::string_view name, const Notice& notice = {});

}  // namespace s3dref::backends
