#include "conform/judge_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>
#include <string_view>

#include "oracle/gpu/gpu_words.h"

namespace s3dref::conform {
namespace {

// Of an absolute path, alone or after a "=", only a file's own name is the same in another checkout.
std::string withoutFolders(const std::string& word) {
  const std::size_t start = word.starts_with('/') ? 0 : word.find('=') + 1;
  const std::filesystem::path path = word.substr(start);
  if (!path.is_absolute()) return word;
  std::error_code absent;
  return word.substr(0, start) + ".../" + (is_directory(path, absent) ? "" : path.filename().string());
}

}  // namespace

std::string decidingOptions(const SceneJudge& judge, const std::vector<std::string>& given) {
  constexpr std::string_view kJoined = "--backend-arg=";
  const oracle::GpuModel& gpu = judge.examiner.bounds.gpu;
  std::string text = fmt::format("--precision {} --subpixel-bits {} --min-judged {}",
                                 oracle::kPrecisionNames[static_cast<std::size_t>(gpu.precision)],
                                 gpu.subPixelBits, judge.examiner.rules.minJudgedShare);
  if (!gpu.sampleCounts.empty()) text += fmt::format(" --samples {}", fmt::join(gpu.sampleCounts, ","));
  if (!judge.judgesAll) text += " --frame " + (judge.onlyFrame ? std::to_string(*judge.onlyFrame) : "last");
  for (std::size_t i = 0; i < given.size(); ++i) {
    if (given[i] == "--backend-arg") {
      text += " --backend-arg " + withoutFolders(given.at(++i));
    } else if (given[i].starts_with(kJoined)) {
      text += " --backend-arg " + withoutFolders(given[i].substr(kJoined.size()));
    }
  }
  return text;
}

}  // namespace s3dref::conform
