#pragma once

#include <filesystem>
#include <functional>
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
};

struct BasisRequest {
  std::filesystem::path source;             // a scene, or what storeBounds wrote
  std::optional<int> frame = std::nullopt;  // by default the last
  // Applies the user's choices to a model. Stored ranges must have been computed with them.
  std::function<GpuModel(GpuModel)> chooseGpu = std::identity();
  LoadOptions load = {};
};

CheckBasis loadBasis(const BasisRequest& request);
CheckBasis basisOf(scene::Script script, BoundsOptions options);

}  // namespace s3dref::oracle
