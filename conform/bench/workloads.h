#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "scene/model/script.h"

// The scenes that `bench` times when it is given none. Each stresses one thing.
namespace s3dref::conform {

struct WorkloadSize {
  int width = 800;
  int height = 600;
  int objectPercent = 100;  // of the usual number of sprites, meshes, draws or passes
  int frames = 2;           // which differ; the first loads, and is not timed
};

std::vector<std::string> workloadNames();  // sorted
scene::Script workloadScript(std::string_view name, const WorkloadSize& size = {});

}  // namespace s3dref::conform
