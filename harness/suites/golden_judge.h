#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "harness/run/runner.h"
#include "scene/play/replay.h"

namespace s3dref::harness {

struct GoldenTest {
  std::vector<std::filesystem::path> paths;  // scenes, or folders of them
  LoadOptions load = {};
  scene::ReplayOptions replay = {};
  Update update = Update::none;
  std::vector<std::string> optionWords = {};  // to repeat in the command that runs one case
  // Makes a recipe's scene afresh, and adds to the warnings.
  std::function<scene::Script(const std::filesystem::path&, std::vector<std::string>& warnings)> record =
      nullptr;
};

// A case for each scene, which compares its frames with their goldens, and one for each golden whose scene
// is gone.
Suite goldenSuite(const GoldenTest& test);

}  // namespace s3dref::harness
