#pragma once

#include <optional>
#include <vector>

#include "cli/options/arguments.h"
#include "oracle/gpu/gpu_model.h"

namespace s3dref::cli {

// The options that describe the renderer being judged: --precision, --subpixel-bits and --samples.
class GpuArguments {
 public:
  void declare(Arguments& arguments);

  // `stated`, such as what a backend says of itself, with the given options in place of its values.
  oracle::GpuModel model(oracle::GpuModel stated = {}) const;

 private:
  std::optional<oracle::Precision> precision_;
  std::optional<int> subPixelBits_;
  std::optional<std::vector<int>> sampleCounts_;
};

}  // namespace s3dref::cli
