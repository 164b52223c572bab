#include <fmt/format.h>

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
constexpr std::chrono::milliseconds kTimeForAScene(500);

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
std::optional<std::string> outcomeOf(const scene::Script& script, scene::ReplayOptions options) {
  options.readDepthStencil = true;
  options.timeLimit = kTimeForAScene;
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

bool runScene(std::string_view input) {
  const std::optional<scene::Script> script = scriptFrom(input);
  return script && outcomeOf(*script, {.engine = std::make_shared<scene::IdleEngine>()});
}

bool runRender(std::string_view input) {
  const std::optional<scene::Script> script = scriptFrom(input);
  if (!script || script->frameCount == 0) return false;
  const std::vector<InstructionSet> sets = availableInstructionSets();
  const InstructionSet set = sets[input.size() % sets.size()];
  const auto fast = outcomeOf(*script, {.engineOptions = {EngineKind::fast, 1, set}});
  const auto reference =
      fast ? outcomeOf(*script, {.engineOptions = {EngineKind::reference, 1}}) : std::nullopt;
  if (!reference) return false;
  require(fast == reference, fmt::format("both engines agree: --isa {} gives\n{}and the reference\n{}",
                                         nameOf(set), *fast, *reference));
  return true;
}

Seeds sceneSeeds() {
  constexpr std::size_t kMostBytes = 12'000;
  Seeds seeds;
  addFiles(seeds, "reference_images", ".json", kMostBytes);
  addFiles(seeds, "examples", ".json", kMostBytes);
  addFiles(seeds, "tests/backends/scenes", ".json", kMostBytes);
  for (int seed = 0; seed < 100; ++seed) {
    if (std::string text = conform::randomScene(seed); text.size() <= kMostBytes)
      seeds.push_back(std::move(text));
  }
  return seeds;
}

const Registration kScene("scene", {runScene, sceneSeeds, Form::text});
const Registration kRender("render", {runRender, sceneSeeds, Form::text});

}  // namespace
}  // namespace s3dref::fuzz
