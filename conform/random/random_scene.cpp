#include "conform/random/random_scene.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <set>

#include "agal_vm/float_mode.h"
#include "conform/random/random_object.h"
#include "conform/random/random_state.h"
#include "conform/random/random_texture.h"
#include "scene/format/script_writer.h"

namespace s3dref::conform {
namespace {

// For AGAL 1 to 4.
constexpr std::array kProfileOfVersion{Profile::baseline, Profile::standard, Profile::standardExtended,
                                       Profile::enhanced};
constexpr int kClearEverything = 7;
constexpr int kClearDepthAndStencil = 6;
constexpr int kLittleVariety = 8;

int highestVersionIn(Profile profile) {
  return std::max<int>(
      1, static_cast<int>(std::ranges::upper_bound(kProfileOfVersion, profile) - kProfileOfVersion.begin()));
}

// A scene is frames, a frame is passes over one target each, and a pass is objects.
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
    if (!dice_.hazards()) addFramesOfReuse(backBuffer);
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
    // Colours that nothing has read yet are kept, which GPUs agree on only for the same face and samples.
    const bool keepsColours = !dice_.hazards() && std::ranges::any_of(pass.targets, [&](int place) {
      return unread_.contains(place);
    });
    lastBindings_.resize(pass.targets.size());
    for (std::size_t slot = 0; slot < pass.targets.size(); ++slot) {
      const RandomTexture& texture = textures_[pass.targets[slot]];
      const int face = dice_.below(texture.faceCount());
      calls::SetRenderToTexture& binding = lastBindings_[slot];
      if (!keepsColours) binding = {texture.id, pass.hasDepth, antiAlias, face, static_cast<int>(slot)};
      binding.enableDepthAndStencil = pass.hasDepth;
      scene_.add(binding);
      unread_.insert(pass.targets[slot]);
    }
    if (!dice_.hazards()) {
      addRandomClear(dice_, scene_, keepsColours ? kClearDepthAndStencil : kClearEverything);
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
      const RandomTexture& texture = textures_[place];
      const RandomTexture::Sampling sampling = texture.randomSampling(dice_, inVertexProgram);
      plan.samplers.push_back(
          {slot++, texture.randomFlags(dice_, sampling), inVertexProgram, texture.jumpsAtEdge(sampling)});
    }
    return plan;
  }

  RandomObject bindObject(const Pass& pass, const std::vector<int>& places) {
    std::vector<RandomTexture*> textures;
    for (const int place : places) {
      textures.push_back(&textures_[place]);
      unread_.erase(place);
    }
    return {dice_, scene_, planProgram(pass, places), std::move(textures), pass.width, pass.height};
  }

  void addObject(const Pass& pass, const std::vector<int>& textures, int variety) {
    RandomObject object = bindObject(pass, textures);
    object.drawAFewTimes(variety);
    object.unbind();
  }

  void addObjects(const Pass& pass, int count) {
    const int variety = dice_.oneOf({kLittleVariety, 35, 35, 55});
    const int clearable = dice_.hazards() ? kClearEverything : kClearDepthAndStencil;  // or draws are lost
    for (int object = 0; object < count; ++object) {
      if (object > 0 && dice_.chance(12))
        addRandomClear(dice_, scene_, clearable & dice_.oneOf({0, 1, 2, 2, 2, 2, 4, 4, 6, 6, 6, 7}));
      addObject(pass, chooseTextures(pass), variety);
    }
  }

  void showUnreadTargets(const Pass& backBuffer) {
    while (!unread_.empty()) {
      std::vector<int> textures(unread_.begin(), unread_.end());
      textures.resize(std::min<std::size_t>(textures.size(), 3));
      addObject(backBuffer, textures, kLittleVariety);
    }
  }

  // Large enough to meet any scissor that was chosen for the original.
  Pass resized(const Pass& original) {
    const auto side = [&](int length) { return dice_.between(std::max(32, length * 3 / 4), length + 16); };
    return {side(original.width), side(original.height), original.hasDepth, {}};
  }

  // Draws into a new texture, and perhaps again after a visit to the back buffer, with no clear between.
  void addDetour(RandomObject& object, const Pass& size) {
    unread_.insert(static_cast<int>(textures_.size()));
    RandomTexture& texture = textures_.emplace_back(RandomTexture{.id = {},
                                                                  .kind = RandomTexture::Kind::rectangle,
                                                                  .width = size.width,
                                                                  .height = size.height,
                                                                  .isTarget = true});
    texture.create(scene_);
    for (int visit = 0, visits = dice_.between(1, 2); visit < visits; ++visit) {
      scene_.add(calls::SetRenderToTexture{texture.id, size.hasDepth});
      if (visit == 0) addRandomClear(dice_, scene_, kClearEverything);
      object.drawElsewhere();
      scene_.add(calls::SetRenderToBackBuffer{});
      object.drawElsewhere();
    }
  }

  // Faults of order: one object stays bound, and between its draws a resource, the target or the frame
  // changes.
  void addFramesOfReuse(const Pass& original) {
    Pass backBuffer = original;
    addRandomClear(dice_, scene_, kClearEverything);
    showUnreadTargets(backBuffer);
    RandomObject object = bindObject(original, chooseTextures(original));
    object.drawAFewTimes(kLittleVariety);
    for (int steps = dice_.between(2, 4); steps > 0; --steps) {
      if (dice_.chance(60)) {
        object.changeAResource();
        object.drawElsewhere();
      } else if (dice_.chance(40)) {
        addDetour(object, resized(original));
      } else {
        scene_.add(calls::Present{});
        if (dice_.chance(50)) {
          backBuffer = resized(original);
          scene_.add(calls::ConfigureBackBuffer{backBuffer.width, backBuffer.height, randomAntiAlias(),
                                                backBuffer.hasDepth});
        }
        addRandomClear(dice_, scene_, kClearEverything);
        object.draw();
      }
    }
    object.unbind();
    showUnreadTargets(backBuffer);
    scene_.add(calls::Present{});
  }

  Dice dice_;
  int version_;  // the highest that the profile takes
  scene::ScriptBuilder scene_;
  std::deque<RandomTexture> textures_;  // objects point to them
  std::vector<int> lastTargets_;
  std::vector<calls::SetRenderToTexture> lastBindings_;
  std::set<int> unread_;  // targets that were drawn to since a draw last read them
};

}  // namespace

std::string randomScene(std::uint64_t seed, const RandomSceneOptions& options) {
  const DefaultFloatMode floatMode;
  return SceneMaker(seed, options).make();
}

}  // namespace s3dref::conform
