#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "harness/run/runner.h"
#include "scene/play/replay.h"

namespace s3dref::harness {

struct GoldenTest {
  std::filesystem::path path;  // a scene, or a folder of them
  LoadOptions load = {};
  scene::ReplayOptions replay = {};
  bool update = false;                        // store what is rendered, where it is not stored yet
  std::vector<std::string> optionWords = {};  // to repeat in the command that runs one case
};

// A case for each scene, which compares its frames with their goldens, and one for each golden whose scene
// is gone.
Suite goldenSuite(const GoldenTest& test);

}  // namespace s3dref::harness
