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

void declareGpu(Arguments& arguments, oracle::GpuChoice& gpu) {
  arguments.choice("--precision", {oracle::kPrecisionNames.begin(), oracle::kPrecisionNames.end()},
                   "Which GPUs count as conformant (default desktop)",
                   [&gpu](std::size_t index) { gpu.precision = static_cast<oracle::Precision>(index); });
  arguments.add("--subpixel-bits", "N", "The driver's grid for vertices: 8 bits on most, 4 on SwiftShader",
                [&gpu](const std::string& given) {
                  gpu.subPixelBits = std::min(static_cast<int>(parseInteger(given, 4, 32)), 8);
                });
  declareSamples(arguments, gpu, "The driver's sample counts; 1 if it has no multisampling");
}

void declareSamples(Arguments& arguments, oracle::GpuChoice& gpu, const char* help) {
  arguments.add("--samples", "N[,N...]", help,
                [&gpu](const std::string& given) { gpu.sampleCounts = parseSampleCounts(given); });
}

}  // namespace s3dref::cli
