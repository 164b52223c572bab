#include <fmt/format.h>

#include <algorithm>

#include "conform/random/random_scene.h"
#include "s3dref/enum_names.h"
#include "scene/play/frame_hash.h"
#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"
#include "tests/fuzz/target.h"

namespace s3dref::fuzz {
namespace {

// Small limits keep each input quick.
constexpr LoadOptions kSmallScene{.maxMemory = 4 << 20, .threads = 1};

std::optional<scene::Script> scriptFrom(std::string_view input) try {
  return scene::parseScript(input, "scene", "examples", kSmallScene);
} catch (const SceneError&) {
  return std::nullopt;
}

struct FrameLog : scene::ReplayListener {
  bool wantsFrame(int /*index*/) override { return true; }
  void frame(scene::Frame&& frame) override {
    const auto& [width, height, samples] = frame.depthStencil;
    text += fmt::format("{} {} {}\n", scene::colourHash(frame.image),
                        scene::depthHash(width, height, samples), scene::stencilHash(width, height, samples));
  }

  std::string text;
};

// The hashes of each frame, and the failure of a call if one fails. Nothing if the scene reaches a limit.
Outcome outcomeOf(const scene::Script& script, scene::ReplayOptions options) {
  options.readDepthStencil = true;
#ifdef S3DREF_LIBFUZZER  // the test of the seeds must not go by the clock
  options.timeLimit = std::chrono::milliseconds(500);
#endif
  FrameLog log;
  try {
    scene::replay(script, options, log);
  } catch (const scene::CallFailure& failure) {
    log.text += failure.what();
  } catch (const SceneError&) {
    return std::nullopt;
  }
  return log.text;
}

Outcome runScene(std::string_view input) {
  const std::optional<scene::Script> script = scriptFrom(input);
  if (!script) return std::nullopt;
  return outcomeOf(*script, {.engine = std::make_shared<scene::IdleEngine>()}).value_or("too large");
}

Outcome runRender(std::string_view input) {
  const std::optional<scene::Script> script = scriptFrom(input);
  if (!script) return std::nullopt;
  const std::vector<InstructionSet> sets = availableInstructionSets();
  const InstructionSet set = sets[input.size() % sets.size()];
  auto fast = outcomeOf(*script, {.engineOptions = {EngineKind::fast, 1, set}});
  const auto reference =
      fast ? outcomeOf(*script, {.engineOptions = {EngineKind::reference, 1}}) : std::nullopt;
  if (!reference) return std::nullopt;
  require(fast == reference, fmt::format("both engines agree: --isa {} gives\n{}and the reference\n{}",
                                         nameOf(set), *fast, *reference));
  return fast;
}

constexpr std::size_t kMostBytes = 12'000;

Seeds renderSeeds() {
  Seeds seeds;
  // Each plays to its end, with hashes for each frame.
  const auto add = [&](std::string text) {
    // The images of a scene's readings lie in a folder that an input cannot reach.
    if (const std::size_t at = text.find("\"readings\""); at != text.npos)
      text.erase(at, text.find('\n', at) - at);
    const int frames = occurrences(text, "\"present\"") + occurrences(text, "\"drawToBitmapData\"");
    if (text.size() <= kMostBytes) seeds.push_back({text, fmt::format("([0-9a-f ]{{50}}\n){{{}}}", frames)});
  };
  for (const char* folder : {"reference_images", "tests/backends/scenes"})
    std::ranges::for_each(filesIn(folder, ".json", kMostBytes), add);
  for (int seed = 0; seed < 100; ++seed) add(conform::randomScene(seed));
  return seeds;
}

// The examples bring images and side files, but some are past the limit on memory.
Seeds sceneSeeds() {
  Seeds seeds = renderSeeds();
  for (const std::string& text : filesIn("examples", ".json", kMostBytes))
    seeds.push_back({text, "([0-9a-f ]{50}\n)+|too large"});
  return seeds;
}

const Registration kScene("scene", {runScene, sceneSeeds, Form::text});
const Registration kRender("render", {runRender, renderSeeds, Form::text});

}  // namespace
}  // namespace s3dref::fuzz
