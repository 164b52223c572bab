#pragma once

#include <compare>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// What the yardstick measures.
namespace s3dref::bench {

// A way to start s3dref: on one of our engines, or on a peer through the gl backend.
struct Renderer {
  std::string name;
  std::vector<std::string> arguments;
  std::vector<std::string> environment = {};  // NAME=VALUE
};

struct Job {
  enum class Kind : std::uint8_t {
    frames,        // s3dref bench
    wholeProcess,  // s3dref render, from its start to its exit
    soak,          // our resident memory at one frame of a long scene
  };

  Kind kind = Kind::frames;
  std::filesystem::path scene;
  Renderer renderer;
  int frame = 0;  // of a soak

  auto key() const { return std::tie(kind, scene, renderer.name, frame); }
  bool operator<(const Job& other) const { return key() < other.key(); }
};

enum class Quantity : std::uint8_t { time, memory };

// The least result among the baselines, divided by the subject's.
struct Ratio {
  std::string label;
  std::vector<Job> baselines;
  Job subject;
  Quantity quantity = Quantity::time;
};

struct Row {
  std::string id;
  std::string title;
  std::vector<Ratio> ratios;  // none if its scenes are absent
};

struct Setting {
  std::filesystem::path program;
  std::filesystem::path work;  // for generated scenes and output
  std::filesystem::path data;  // holds workloads/ and scenes/
  std::filesystem::path condaMesa;
  std::filesystem::path scenes;  // takes the place of the recorded scenes
};

// One for each Mesa, on its driver `llvmpipe` or `softpipe`.
std::vector<Renderer> mesaRenderers(const Setting& setting, const std::string& driver, int threads);

std::vector<std::string> rowGroupNames();
// Also writes the scenes that the group generates. Throws std::invalid_argument for an unknown name.
std::vector<Row> planRows(const std::string& group, const Setting& setting);

}  // namespace s3dref::bench
