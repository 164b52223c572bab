#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref::bench {

inline constexpr std::array<std::string_view, 6> kWorkloads{"fill",     "sprites", "mesh",
                                                            "overdraw", "alu",     "postfx"};

struct WorkloadSize {
  int width = 1920;
  int height = 1080;
  int objectPercent = 100;  // of the usual number of sprites or meshes
  int frames = 3;           // which all differ
};

// The text of a scene: one of kWorkloads, or "tiny", which is one triangle.
std::string workloadScene(std::string_view name, const WorkloadSize& size = {});

// The folder's .json files that are scenes, and its subfolders that hold a scene.json, in order of name.
std::vector<std::filesystem::path> scenesIn(const std::filesystem::path& folder);

}  // namespace s3dref::bench
