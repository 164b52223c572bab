#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "oracle/range/bounds.h"

namespace s3dref::oracle {

// What an image is checked against: the ranges of a scene's frame, computed or stored.
struct CheckBasis {
  std::optional<scene::Script> script;  // none if the ranges were stored
  BoundsOptions options;
  FrameBounds bounds;
  std::vector<std::string> remarks;  // that bear on any verdict
  GpuChoice pinned = {};
};

struct BasisRequest {
  std::filesystem::path source = {};        // a scene, or what storeBounds wrote
  std::optional<int> frame = std::nullopt;  // by default the last
  GpuChoice gpu = {};                       // stored ranges must have been computed with it
  LoadOptions load = {};
  std::optional<std::chrono::duration<double>> timeLimit = std::nullopt;
};

CheckBasis loadBasis(const BasisRequest& request);
CheckBasis basisOf(scene::Script script, const BasisRequest& request);

}  // namespace s3dref::oracle
