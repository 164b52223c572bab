#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.h"
#include "scene/cut/prune.h"

namespace s3dref::record {

using Warn = std::function<void(const std::string&)>;

inline constexpr int kLargestStageSide = 8192;

struct StageSize {
  int width = 0;
  int height = 0;
};

// The URLs that start so are the files of that folder.
struct UrlMapping {
  std::string url;
  std::filesystem::path folder;
};

inline constexpr double kMostSecondsToWait = 3600;
inline constexpr double kMostSecondsToHang = 86400;

struct RunOptions {
  std::optional<StageSize> stageSize = std::nullopt;  // in place of the movie's own
  std::filesystem::path inputEvents = {};
  std::string spelledEvents = {};   // those of that file, if it holds more than them
  std::filesystem::path root = {};  // all that the movie can load; by default its folder
  std::vector<UrlMapping> mappings = {};
  std::optional<double> secondsToWait = std::nullopt;  // on the movie's clock, for a frame
  std::optional<double> secondsToHang = std::nullopt;  // of real time, in which that clock stands still
  Limits limits = {};
};

// Runs a movie in Ruffle, or an OpenFL page, until it has given the frames or gives no more, and returns its
// calls. Nothing says yet which of them throw, and the screenshots before `frames.first` are empty. Throws
// scene::FileError, also if there is no frame, and backends::Unsupported if a browser part is missing.
scene::Script runMovie(const std::filesystem::path& file, scene::FrameRange frames, const RunOptions& options,
                       const Warn& warn);

}  // namespace s3dref::record
