#include "harness/suites/goldens.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdlib>
#include <limits>
#include <utility>

#include "base/image/image_file.h"
#include "base/json/json_file.h"
#include "base/os/files.h"
#include "harness/run/fingerprint.h"
#include "harness/suites/draw_list.h"

namespace s3dref::harness {
namespace {

constexpr int kGoldenFormat = 1;

GoldenHashes goldenHashesFrom(const JsonValue& root) {
  constexpr int kMost = std::numeric_limits<int>::max();
  const JsonValue format = root.at("s3dref_hashes");
  if (format.integer(1, kMost) != kGoldenFormat) {
    format.fail(
        fmt::format("format {} needs a later s3dref; this one reads {}", format.number(), kGoldenFormat));
  }
  GoldenHashes hashes{static_cast<int>(root.at("rules_revision").integer(1, kMost)), {}};
  for (const JsonValue& frame : root.at("frames").elements()) {
    const auto hash = [&](std::string_view key) {
      return std::string(frame.find(key) ? frame.at(key).string() : "");
    };
    hashes.frames.push_back({hash("depth"), hash("stencil")});
  }
  return hashes;
}

GoldenFiles goldensBeside(const std::filesystem::path& golden, Limits limits) {
  return GoldenFiles(std::string(sceneStemOfGolden(golden.string()).value_or("")) + ".json", limits);
}

}  // namespace

std::filesystem::path GoldenFiles::image(int frame) const {
  return frame == 0 ? stem_ + ".golden.png" : fmt::format("{}.golden.{}.png", stem_, frame);
}

std::filesystem::path GoldenFiles::hashes() const { return stem_ + ".golden.hashes"; }

std::filesystem::path GoldenFiles::draws() const { return stem_ + ".golden.draws"; }

bool GoldenFiles::hasHashes() const {
  std::error_code absent;
  return std::filesystem::exists(hashes(), absent);
}

GoldenHashes GoldenFiles::readHashes() const {
  return readJsonFile(hashes(), limits_, kMaxJsonBytes, goldenHashesFrom);
}

void GoldenFiles::writeHashes(const GoldenHashes& hashes) const {
  std::vector<std::string> lines;
  lines.reserve(hashes.frames.size());
  for (const FrameHashes& frame : hashes.frames) {
    lines.push_back(frame.depth.empty()
                        ? "{}"
                        : fmt::format(R"({{"depth": "{}", "stencil": "{}"}})", frame.depth, frame.stencil));
  }
  updateFile(this->hashes(),
             fmt::format("{{\"s3dref_hashes\": {}, \"rules_revision\": {}, \"frames\": [\n  {}\n]}}\n",
                         kGoldenFormat, hashes.rulesRevision, fmt::join(lines, ",\n  ")));
}

std::string GoldenFiles::fingerprint() const {
  const GoldenHashes stored = hasHashes() ? readHashes() : GoldenHashes{};
  std::string all;
  for (const FrameHashes& frame : stored.frames) all += frame.depth + ',' + frame.stencil + ';';
  for (int frame = 0; exists(image(frame)); ++frame) all += fingerprintOfFile(image(frame), limits_);
  return fingerprintOf(all);
}

std::optional<std::string_view> sceneStemOfGolden(std::string_view file) {
  constexpr std::string_view kMark = ".golden.";
  const std::size_t mark = file.rfind(kMark);
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string_view rest = file.substr(mark + kMark.size());
  const std::size_t digits = rest.find_first_not_of("0123456789");
  const bool numbered = digits > 0 && digits != std::string_view::npos && rest.substr(digits) == ".png";
  if (rest == "hashes" || rest == "draws" || rest == "png" || numbered) return file.substr(0, mark);
  return std::nullopt;
}

bool isWrittenAsGolden(const std::filesystem::path& file, Limits limits) {
  try {
    if (file.extension() == ".png") return isOwnSmallPng(readFile(file, limits));
    if (file.extension() == ".draws") return isDrawList(readTextFile(file, limits));
    return !goldensBeside(file, limits).readHashes().frames.empty();
  } catch (const FileError&) {
    return false;
  }
}

bool isListedGolden(const std::filesystem::path& file, Limits limits) {
  const GoldenFiles files = goldensBeside(file, limits);
  try {
    const std::size_t frames = files.readHashes().frames.size();
    if (file == files.hashes() || file == files.draws()) return true;
    const std::string number = file.stem().extension().string();  // ".golden" for frame 0
    const long long frame = number.empty() ? 0 : std::strtoll(number.c_str() + 1, nullptr, 10);
    return std::cmp_less(frame, frames) && file == files.image(static_cast<int>(frame));
  } catch (const FileError&) {
    return false;
  }
}

}  // namespace s3dref::harness
