#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "oracle/conform/backend.h"

// From the name of a backend to a running one. Each has a process of its own, so it can crash in safety.
namespace s3dref::backends {

struct BackendChoice {
  std::string name;                         // one of launchableNames(), or a path with a slash
  std::vector<std::string> arguments = {};  // added to its command line
  std::filesystem::path build = {};         // the user's own build of a player
  double secondsPerScene = 120;
};

std::vector<std::string> launchableNames();

// Throws std::invalid_argument for an unknown name, and std::runtime_error if it does not start.
std::unique_ptr<oracle::Backend> launchBackend(const BackendChoice& choice);

}  // namespace s3dref::backends
