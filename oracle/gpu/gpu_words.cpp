#include "oracle/gpu/gpu_words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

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
    const std::span counts =
        std::span(gpu.sampleCounts).subspan(gpu.sampleCounts.size() > 1 ? 1 : 0);  // 1 is implied
    words.insert(words.end(), {"--samples", fmt::format("{}", fmt::join(counts, ","))});
  }
  return words;
}

}  // namespace s3dref::oracle
