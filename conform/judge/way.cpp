#include "conform/judge/way.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <sstream>
#include <stdexcept>

#include "base/json/json.h"

namespace s3dref::conform {
namespace {

constexpr const char* kNoFrame = "no-frame";
constexpr const char* kWrongFrameCount = "frame-count";

// Each call with what it threw, which is 0 for nothing. A hash stands for all but the first few.
void addWrongErrors(const std::vector<ErrorMismatch>& mismatches, std::set<std::string>& faults) {
  constexpr std::size_t kMostNamed = 4;
  XXH32_hash_t rest = 0;
  for (std::size_t i = 0; i < mismatches.size(); ++i) {
    const std::string word = fmt::format("call{}={}", mismatches[i].call, mismatches[i].thrown);
    if (i < kMostNamed) {
      faults.insert(word);
    } else {
      rest = XXH32(word.data(), word.size(), rest);
    }
  }
  if (mismatches.size() > kMostNamed) faults.insert(fmt::format("other-calls={:08x}", rest));
}

// Drivers and their versions differ a little in how much of a fault shows.
bool isFarWorse(std::int64_t actual, std::int64_t listed) { return (actual - 8) - listed > listed; }

}  // namespace

harness::Way wayOf(const Trial& trial) {
  harness::Way way;
  if (!trial.cause.empty()) way.faults.insert(trial.framesGiven > 0 ? kWrongFrameCount : kNoFrame);
  addWrongErrors(trial.mismatches, way.faults);
  for (const oracle::RangeVerdict& verdict : trial.verdicts) {
    if (verdict.sizeDiffers) way.faults.insert("size");
    if (verdict.failedPixels + verdict.unlikePixels == 0) continue;
    ++way.frames;
    way.pixels += verdict.failedPixels + verdict.unlikePixels;
    way.levels = std::max<std::int64_t>(way.levels, verdict.largestExcess);
  }
  if (way == harness::Way{} && trial.firstFailedFrame) way.faults.insert("little-judged");
  return way;
}

std::string wayAsText(const harness::Way& way) {
  std::vector<std::string> words(way.faults.begin(), way.faults.end());
  if (way.frames > 1) words.push_back(fmt::format("frames={}", way.frames));
  if (way.pixels > 0) words.push_back(fmt::format("pixels={} levels={}", way.pixels, way.levels));
  return fmt::format("{}", fmt::join(words, " "));
}

harness::Way parseWay(const std::string& text) {
  harness::Way way;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    for (char& letter : word) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    std::int64_t* figure = word.starts_with("frames=")   ? &way.frames
                           : word.starts_with("pixels=") ? &way.pixels
                           : word.starts_with("levels=") ? &way.levels
                                                         : nullptr;
    if (figure == nullptr) {
      way.faults.insert(word);
      continue;
    }
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + word.find('=') + 1, end, *figure);
    if (error != std::errc() || stop != end || *figure < 1)
      throw std::invalid_argument(inQuotes(word) + " does not end in a whole number from 1");
  }
  if (way.pixels > 0 && way.frames == 0) way.frames = 1;
  return way;
}

bool covers(const std::optional<harness::Way>& listed, const harness::Way& actual) {
  if (!listed) return !actual.faults.contains(kNoFrame) && !actual.faults.contains(kWrongFrameCount);
  return actual.faults == listed->faults && actual.frames <= listed->frames &&
         !isFarWorse(actual.pixels, listed->pixels) && !isFarWorse(actual.levels, listed->levels);
}

}  // namespace s3dref::conform
