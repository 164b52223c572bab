#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "oracle/range/bounds.h"

// A scene's ranges as a folder of PNG files with a manifest, bounds.json.
namespace s3dref::oracle {

struct StoredFrame {
  int index = 0;
  std::string low;  // file names
  std::string high;
  double judgedShare = 0;
};

struct BoundsManifest {
  std::filesystem::path file;
  int rulesRevision = 0;
  GpuModel gpu = {};
  std::vector<StoredFrame> frames = {};
};

std::string manifestAsJson(const BoundsManifest& manifest);

// Stores `options.onlyFrame` as low.png and high.png, or else each frame as low-N.png and high-N.png.
// A scene that fails leaves the folder as it was.
BoundsManifest storeBounds(const scene::Script& script, const BoundsOptions& options,
                           const std::filesystem::path& folder);

// Whether `path` is a manifest, or a folder that has one and no scene.
bool holdsBounds(const std::filesystem::path& path);

// Both throw scene::FileError. Without a frame's number, the last is read.
BoundsManifest readManifest(const std::filesystem::path& path);
FrameBounds readBounds(const BoundsManifest& manifest, std::optional<int> frame);

}  // namespace s3dref::oracle
