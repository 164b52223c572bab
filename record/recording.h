#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "record/movie/movie_run.h"
#include "scene/cut/prune.h"

namespace s3dref::record {

inline constexpr scene::FrameRange kUsualFrames = {0, 59};

struct RecordOptions {
  std::optional<scene::FrameRange> frames = std::nullopt;  // by default, as many of kUsualFrames as there are
  RunOptions run = {};
};

struct Recording {
  std::filesystem::path scene;
  scene::FrameRange frames;  // as the source counts them
  int leadingFrames = 0;     // earlier ones that other viewports still show, with which the scene starts
  std::size_t calls = 0;
  std::size_t callsMade = 0;  // by the source, up to the last of the frames
  std::uint64_t bytes = 0;
};

// `source` is a movie, or a scene such as the JavaScript recorder writes. Throws scene::FileError,
// SceneError and backends::Unsupported, and has then written nothing.
Recording recordFrames(const std::filesystem::path& source, const std::filesystem::path& folder,
                       const RecordOptions& options, const Warn& warn);

}  // namespace s3dref::record
