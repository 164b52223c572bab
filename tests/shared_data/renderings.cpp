#include "tests/shared_data/renderings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "scene/play/frame_hash.h"
#include "scene/render.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

std::string hashesOf(const std::vector<scene::Frame>& frames) {
  std::string text;
  for (const scene::Frame& frame : frames) {
    const auto& [width, height, samples] = frame.depthStencil;
    text += fmt::format("frame {}: colour {}, depth {}, stencil {}\n", frame.index,
                        scene::colourHash(frame.image), scene::depthHash(width, height, samples),
                        scene::stencilHash(width, height, samples));
  }
  return text;
}

}  // namespace

std::vector<std::string> sharedNames(const std::filesystem::path& folder, const std::string& suffix) {
  std::vector<std::string> names;
  std::error_code absent;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sharedData() / folder, absent)) {
    const std::string name = entry.path().lexically_relative(sharedData() / folder);
    if (name.ends_with(suffix)) names.push_back(name.substr(0, name.size() - suffix.size()));
  }
  std::sort(names.begin(), names.end());
  if (names.empty()) names.emplace_back();
  return names;
}

std::string testNameFor(const testing::TestParamInfo<std::string>& info) {
  std::string name = info.param.empty() ? "none" : info.param;
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
  return name;
}

std::vector<scene::Frame> framesOf(const scene::Script& script, const EngineOptions& engine) {
  std::vector<scene::Frame> frames;
  scene::renderFrames(script, {.engineOptions = engine, .readDepthStencil = true},
                      [&](scene::Frame&& frame) { frames.push_back(std::move(frame)); });
  return frames;
}

void expectListedPixels(const BitmapData& image, const JsonValue& pixels) {
  constexpr std::array kShifts = {16, 8, 0, 24};
  for (const JsonValue& pixel : pixels.elements()) {
    const auto x = static_cast<int>(pixel.at("x").integer(0, image.width - 1));
    const auto y = static_cast<int>(pixel.at("y").integer(0, image.height - 1));
    const std::vector<JsonValue> rgba = pixel.at("rgba").elements();
    for (int channel = 0; channel < 4; ++channel) {
      EXPECT_NEAR(image.at(x, y) >> kShifts[channel] & 255, rgba[channel].number(),
                  pixel.at("tolerance").number())
          << "rgba"[channel] << " at " << x << "," << y;
    }
  }
}

void expectFastEngineToGive(const std::vector<scene::Frame>& reference, const scene::Script& script) {
  const std::string expected = hashesOf(reference);
  for (const InstructionSet set : availableInstructionSets()) {
    for (const int threads : {1, 2, 7}) {
      EXPECT_EQ(hashesOf(framesOf(script, {EngineKind::fast, threads, set})), expected)
          << nameOf(set) << " on " << threads << " threads";
    }
  }
}

}  // namespace s3dref::test
