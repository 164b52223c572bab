#include "conform/random/random_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "agal_vm/float_mode.h"
#include "conform/random/random_state.h"
#include "conform/random/random_streams.h"
#include "conform/random/random_texture.h"
#include "conform/random/tame_program.h"
#include "scene/format/script_writer.h"

namespace s3dref::conform {
namespace {

// For AGAL 1 to 4.
constexpr std::array kProfileOfVersion{Profile::baseline, Profile::standard, Profile::standardExtended,
                                       Profile::enhanced};
constexpr int kClearEverything = 7;
constexpr int kClearDepthAndStencil = 6;

int highestVersionIn(Profile profile) {
  return std::max<int>(
      1, static_cast<int>(std::ranges::upper_bound(kProfileOfVersion, profile) - kProfileOfVersion.begin()));
}

// A scene is frames, a frame is passes over one target each, and a pass is objects, each of which is a
// program and a mesh drawn a few times.
class SceneMaker {
 public:
  SceneMaker(std::uint64_t seed, const RandomSceneOptions& options)
      : dice_(seed, options.hazards),
        version_(dice_.between(1, highestVersionIn(options.highestProfile))),
        scene_(fmt::format("Random scene {}", seed), kProfileOfVersion[version_ - 1],
               options.hazards ? dice_.oneOf({TestOrder::documented, TestOrder::gpu}) : TestOrder::gpu) {}

  std::string make() {
    // Without checking, draws go through the queue.
    scene_.add(calls::EnableErrorChecking{dice_.chance(70)});
    const Pass backBuffer = configureBackBuffer();
    for (int frames = dice_.chance(20) ? 2 : 1; frames > 0; --frames) addFrame(backBuffer);
    return writeScript(std::move(scene_).build(), scene::SceneStyle::oneFile).json;
  }

 private:
  struct Pass {
    int width = 0;
    int height = 0;
    bool hasDepth = false;
    std::vector<int> targets;  // places in textures_; none for the back buffer
  };

  int randomAntiAlias() {
    if (!dice_.hazards()) return dice_.chance(20) ? dice_.oneOf({2, 4, 4}) : 0;
    return dice_.chance(30) ? dice_.oneOf({2, 2, 4, 4, 4, 8, 16}) : 0;
  }

  Pass configureBackBuffer() {
    Pass pass{dice_.between(32, 200), dice_.between(32, dice_.chance(25) ? 140 : 80), dice_.chance(80), {}};
    if (!dice_.hazards()) pass.height += 32;  // edges take a smaller share of a larger frame
    if (dice_.chance(30)) std::swap(pass.width, pass.height);
    scene_.add(calls::ConfigureBackBuffer{pass.width, pass.height, randomAntiAlias(), pass.hasDepth});
    return pass;
  }

  void addFrame(const Pass& backBuffer) {
    addRandomClear(dice_, scene_, kClearEverything);
    for (int passes = dice_.oneOf({0, 0, 1, 1, 2}); passes > 0; --passes) {
      if (dice_.chance(25)) addObjects(backBuffer, 1);
      const Pass pass = beginTexturePass();
      addObjects(pass, dice_.between(1, 2));
      scene_.add(calls::SetRenderToBackBuffer{});
    }
    addObjects(backBuffer, dice_.between(3, 4));
    if (dice_.hazard(15)) scene_.add(calls::DrawToBitmapData{});
    scene_.add(calls::Present{});
  }

  std::vector<int> createTargets() {
    const RandomTexture shape = RandomTexture::planTarget(dice_, version_);
    std::vector<int> targets;
    for (int count = version_ > 1 && dice_.chance(30) ? dice_.between(2, 4) : 1; count > 0; --count) {
      targets.push_back(static_cast<int>(textures_.size()));
      RandomTexture& texture = textures_.emplace_back(shape);
      texture.create(scene_);
      if (texture.kind == RandomTexture::Kind::cube) texture.uploadAll(dice_, scene_);
    }
    return targets;
  }

  // Returning to the last targets, perhaps with other settings, tests what they keep.
  Pass beginTexturePass() {
    const bool fresh = lastTargets_.empty() || dice_.chance(55);
    if (fresh) lastTargets_ = createTargets();
    const RandomTexture& first = textures_[lastTargets_.front()];
    Pass pass{first.width, first.height, dice_.chance(60), lastTargets_};

    const int antiAlias = randomAntiAlias();
    for (std::size_t slot = 0; slot < pass.targets.size(); ++slot) {
      const RandomTexture& texture = textures_[pass.targets[slot]];
      scene_.add(calls::SetRenderToTexture{texture.id, pass.hasDepth, antiAlias,
                                           dice_.below(texture.faceCount()), static_cast<int>(slot)});
    }
    if (!dice_.hazards()) {
      addRandomClear(dice_, scene_, kClearEverything);
    } else if (fresh || dice_.chance(60)) {
      addRandomClear(dice_, scene_, fresh && dice_.chance(90) ? kClearEverything : kClearDepthAndStencil);
    }
    return pass;
  }

  // Textures that are not being drawn to, each once, and often one that has been.
  std::vector<int> chooseTextures(const Pass& pass) {
    std::vector<int> chosen;
    for (int count = dice_.oneOf({0, 0, 1, 1, 1, 2, 3}); count > 0; --count) {
      int place = dice_.below(textures_.size() + 1);
      if (!lastTargets_.empty() && dice_.chance(50)) place = dice_.oneOf(lastTargets_);
      const auto holds = [place](const std::vector<int>& places) {
        return std::find(places.begin(), places.end(), place) != places.end();
      };
      if (place == static_cast<int>(textures_.size()) || holds(chosen) || holds(pass.targets)) {
        place = static_cast<int>(textures_.size());
        textures_.push_back(RandomTexture::makeSource(dice_, scene_, version_));
      }
      chosen.push_back(place);
    }
    return chosen;
  }

  ProgramPlan planProgram(const Pass& pass, const std::vector<int>& textures) {
    ProgramPlan plan;
    plan.colourOutputs = std::max(1, static_cast<int>(pass.targets.size()));
    plan.version = dice_.chance(75) ? version_ : dice_.between(plan.colourOutputs > 1 ? 2 : 1, version_);
    plan.mayWriteDepth = pass.hasDepth && plan.version > 1;
    plan.instanced = plan.version >= 3 && dice_.chance(25);
    plan.constantCount =
        dice_.chance(10) ? std::array{0, 28, 64, 200, 200}[plan.version] : dice_.between(10, 14);
    plan.attributeCount = dice_.between(dice_.hazards() ? 2 : 3, dice_.chance(15) ? 8 : 4);
    const int attributeLimit = plan.version >= 3 && !plan.instanced ? agal::kMaxAttributes : 8;
    if (dice_.chance(25)) plan.firstAttribute = dice_.between(0, attributeLimit - plan.attributeCount);

    int slot = dice_.chance(25) ? dice_.below(plan.version > 1 ? 14 : 6) : 0;
    for (const int place : textures) {
      const bool inVertexProgram = plan.version == 4 && slot < 4 && dice_.chance(35);
      plan.samplers.push_back(
          {slot++, textures_[place].randomFlags(dice_, inVertexProgram), inVertexProgram});
    }
    return plan;
  }

  void overrideSampling(const SamplerUse& sampler, const RandomTexture& texture) {
    const RandomTexture::Sampling sampling = texture.randomSampling(dice_, sampler.inVertexProgram);
    scene_.add(calls::SetSamplerStateAt{sampler.slot, sampling.wrap, sampling.filter, sampling.mipFilter});
  }

  void addObject(const Pass& pass, int variety) {
    const std::vector<int> textures = chooseTextures(pass);
    const ProgramPlan plan = planProgram(pass, textures);
    const RandomProgram program = dice_.hazards() ? randomProgram(dice_, plan) : tameProgram(dice_, plan);
    const auto id = scene_.createProgram(program.vertex, program.fragment, plan.version);
    scene_.add(calls::SetProgram{id});
    for (std::size_t i = 0; i < textures.size(); ++i) {
      scene_.add(calls::SetTextureAt{plan.samplers[i].slot, textures_[textures[i]].id});
    }

    RandomStreams streams(dice_, scene_, plan, program, randomMesh(dice_, pass.width, pass.height));
    for (int draw = 0, draws = dice_.oneOf({1, 1, 1, 2, 3}); draw < draws; ++draw) {
      if (draw == 0 || dice_.chance(60)) setRandomState(dice_, scene_, pass.width, pass.height, variety);
      setRandomConstants(dice_, scene_, plan);
      if (draw > 0 && dice_.chance(60)) streams.uploadMore();
      for (std::size_t i = 0; i < textures.size(); ++i) {
        if (dice_.chance(15)) overrideSampling(plan.samplers[i], textures_[textures[i]]);
        if (dice_.chance(draw > 0 ? 30 : 5) && (dice_.hazards() || !textures_[textures[i]].isTarget))
          textures_[textures[i]].uploadMore(dice_, scene_);
      }
      streams.draw();
    }

    streams.unbind();
    for (const SamplerUse& sampler : plan.samplers) scene_.add(calls::SetTextureAt{sampler.slot, {}});
    if (dice_.chance(20)) scene_.add(id, calls::DisposeResource{});
  }

  void addObjects(const Pass& pass, int count) {
    const int variety = dice_.oneOf({8, 35, 35, 55});
    for (int object = 0; object < count; ++object) {
      if (object > 0 && dice_.chance(12))
        addRandomClear(dice_, scene_, dice_.oneOf({0, 1, 2, 2, 2, 2, 4, 4, 6, 6, 6, 7}));
      addObject(pass, variety);
    }
  }

  Dice dice_;
  int version_;  // the highest that the profile takes
  scene::ScriptBuilder scene_;
  std::vector<RandomTexture> textures_;
  std::vector<int> lastTargets_;
};

}  // namespace

std::string randomScene(std::uint64_t seed, const RandomSceneOptions& options) {
  const DefaultFloatMode floatMode;
  return SceneMaker(seed, options).make();
}

}  // namespace s3dref::conform
