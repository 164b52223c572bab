#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "base/limits.h"
#include "scene/model/script.h"

namespace s3dref::record {

using Warn = std::function<void(const std::string&)>;

inline constexpr int kLargestStageSide = 8192;

struct StageSize {
  int width = 0;
  int height = 0;
};

struct RunOptions {
  std::optional<StageSize> stageSize = std::nullopt;  // in place of the movie's own
  std::filesystem::path inputEvents = {};
  double secondsToWait = 10;  // on the movie's clock, for a frame
  double secondsToHang = 60;  // of real time, in which that clock stands still
  Limits limits = {};
};

// Runs a movie in Ruffle until it has given `frameCount` frames or gives no more, and returns its calls.
// Nothing says yet which of them throw. Throws scene::FileError, also if there is no frame, and
// backends::Unsupported if a browser part is missing.
scene::Script runMovie(const std::filesystem::path& file, int frameCount, const RunOptions& options,
                       const Warn& warn);

}  // namespace s3dref::record
