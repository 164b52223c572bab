#include "oracle/gpu/gpu_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace s3dref::oracle {

std::vector<std::string> wordsFor(const GpuModel& gpu) {
  const GpuModel usual;
  std::vector<std::string> words;
  if (gpu.precision != usual.precision) {
    words = {"--precision", std::string(kPrecisionNames[static_cast<std::size_t>(gpu.precision)])};
  }
  if (gpu.subPixelBits != usual.subPixelBits) {
    words.insert(words.end(), {"--subpixel-bits", std::to_string(gpu.subPixelBits)});
  }
  if (!gpu.sampleCounts.empty()) {
    words.insert(words.end(), {"--samples", fmt::format("{}", fmt::join(gpu.sampleCounts, ","))});
  }
  return words;
}

}  // namespace s3dref::oracle
