#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "record/movie/movie_run.h"
#include "scene/cut/prune.h"

namespace s3dref::record {

inline constexpr scene::FrameRange kUsualFrames = {0, 59};
inline constexpr int kLatestFrame = 1'000'000;

struct RecordOptions {
  std::optional<scene::FrameRange> frames = std::nullopt;  // by default, as many of kUsualFrames as there are
  RunOptions run = {};
};

struct Recording {
  scene::Script script;
  scene::FrameRange frames;   // as the source counts them
  int leadingFrames = 0;      // earlier ones that other viewports still show, with which the scene starts
  std::size_t callsMade = 0;  // by the source, up to the last of the frames
  std::optional<std::string> whyEmpty = std::nullopt;  // if those frames of a movie or page show no draw
};

// `source` is a movie, a page, a recipe that names one, or a scene. Throws scene::FileError, SceneError and
// backends::Unsupported.
Recording recordFrames(const std::filesystem::path& source, const RecordOptions& options, const Warn& warn);

}  // namespace s3dref::record
