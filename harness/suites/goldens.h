#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "s3dref/engine_options.h"

// How goldens are stored. Beside NAME.json lie NAME.golden.png for frame 0, NAME.golden.1.png and so on
// for later ones, and NAME.golden.hashes. A recipe also has NAME.golden.draws.
namespace s3dref::harness {

// Both are empty for a back buffer without depth and stencil.
struct FrameHashes {
  std::string depth;
  std::string stencil;

  bool operator==(const FrameHashes&) const = default;
};

struct GoldenHashes {
  int rulesRevision = kRulesRevision;
  std::vector<FrameHashes> frames;

  bool operator==(const GoldenHashes&) const = default;
};

class GoldenFiles {
 public:
  explicit GoldenFiles(std::filesystem::path sceneFile, Limits limits = {})
      : stem_(sceneFile.replace_extension().string()), limits_(limits) {}

  std::filesystem::path image(int frame) const;
  std::filesystem::path hashes() const;
  std::filesystem::path draws() const;

  bool hasHashes() const;
  // Throws scene::FileError for a file that is damaged or of a later format.
  GoldenHashes readHashes() const;
  void writeHashes(const GoldenHashes& hashes) const;
  // Of all that is stored. Throws as readHashes does.
  std::string fingerprint() const;

 private:
  std::string stem_;
  Limits limits_;
};

// NAME, if `file` is named like a golden.
std::optional<std::string_view> sceneStemOfGolden(std::string_view file);

// Whether `file`, which is named like a golden, is as s3dref writes one.
bool isWrittenAsGolden(const std::filesystem::path& file, Limits limits);
// Whether it is also one of the files that its NAME.golden.hashes speaks of, as a copied picture is not.
bool isListedGolden(const std::filesystem::path& file, Limits limits);

}  // namespace s3dref::harness
