#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/limits.h"
#include "oracle/range/bounds.h"

// A scene's ranges as a folder of PNG files with a manifest, bounds.json.
namespace s3dref::oracle {

struct StoredFrame {
  int index = 0;
  std::string low;  // file names
  std::string high;
  double judgedShare = 0;
  double narrowShare = 0;                    // not read back
  std::string drawn = {};                    // a file name; 0.1.0 stored none
  std::vector<std::string> references = {};  // file names, as FrameBounds orders them
  std::vector<std::string> doubts = {};      // as describeDoubts gives them
};

struct BoundsManifest {
  std::filesystem::path file;
  int rulesRevision = 0;
  GpuModel gpu = {};
  std::vector<StoredFrame> frames = {};
  std::vector<std::string> warnings = {};  // the scene's
  // Both are empty where the bounds do not say which scene they came from.
  std::string scene = {};  // its path from the folder
  std::string sceneHash = {};
};

std::string manifestAsJson(const BoundsManifest& manifest);

// Stores `options.onlyFrame` as low.png, high.png, drawn.png and reference.png, or else each frame as
// low-N.png and so on. A scene that fails leaves the folder as it was.
BoundsManifest storeBounds(const scene::Script& script, BoundsOptions options,
                           const std::filesystem::path& folder);

// Whether `path` is a manifest, or a folder that has one and no scene.
bool holdsBounds(const std::filesystem::path& path);

// These throw scene::FileError. Without a frame's number, the last is read.
BoundsManifest readManifest(const std::filesystem::path& path, Limits limits = {});
const StoredFrame& storedFrame(const BoundsManifest& manifest, std::optional<int> frame);
// No draw is named: `lastDraw` is 0 for each pixel that was drawn, or for all if that was not stored.
FrameBounds readBounds(const BoundsManifest& manifest, const StoredFrame& stored, Limits limits = {});

// The cause, unless the bounds are known to be of this scene as it is now.
std::optional<std::string> whyNotOf(const scene::Script& script, const BoundsManifest& manifest);

}  // namespace s3dref::oracle
