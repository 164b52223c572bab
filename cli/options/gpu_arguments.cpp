#include "cli/options/gpu_arguments.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "oracle/gpu/gpu_words.h"
#include "oracle/gpu/sample_counts.h"

namespace s3dref::cli {
namespace {

// OpenGL calls a single sample 0.
std::vector<int> parseSampleCounts(const std::string& text) {
  std::vector<int> counts;
  for (const std::string& field : splitAtCommas(text)) {
    counts.push_back(std::max(1, static_cast<int>(parseInteger(field, 0, raster::kMaxSamples))));
    if (!oracle::isSampleCount(counts.back()))
      throw std::invalid_argument(fmt::format("'{}' is not 1, 2, 4, 8 or 16", field));
  }
  return oracle::sampleCountsAmong(counts);
}

}  // namespace

void GpuArguments::declare(Arguments& arguments) {
  arguments.choice("--precision", {oracle::kPrecisionNames.begin(), oracle::kPrecisionNames.end()},
                   "Which GPUs count as conformant (default desktop)",
                   [this](std::size_t index) { precision_ = static_cast<oracle::Precision>(index); });
  arguments.add("--subpixel-bits", "N", "The driver's grid for vertices, from 4 bits (default 8)",
                [this](const std::string& given) {
                  subPixelBits_ = std::min(static_cast<int>(parseInteger(given, 4, 32)), 8);
                });
  arguments.add("--samples", "N[,N...]",
                "The driver's sample counts; 1 if it has no multisampling (default: what the scene asks for)",
                [this](const std::string& given) { sampleCounts_ = parseSampleCounts(given); });
}

oracle::GpuModel GpuArguments::model(oracle::GpuModel stated) const {
  stated.precision = precision_.value_or(stated.precision);
  stated.subPixelBits = subPixelBits_.value_or(stated.subPixelBits);
  stated.sampleCounts = sampleCounts_.value_or(stated.sampleCounts);
  return stated;
}

}  // namespace s3dref::cli
