#include "conform/random/random_object.h"

#include <utility>

#include "conform/random/random_state.h"
#include "conform/random/tame_program.h"

namespace s3dref::conform {

RandomObject::RandomObject(Dice& dice, scene::ScriptBuilder& scene, ProgramPlan plan,
                           std::vector<RandomTexture*> textures, int width, int height)
    : dice_(dice),
      scene_(scene),
      plan_(std::move(plan)),
      textures_(std::move(textures)),
      width_(width),
      height_(height) {
  const RandomProgram program = rollProgram();
  program_ = scene_.createProgram(program.vertex, program.fragment, plan_.version);
  scene_.add(calls::SetProgram{program_});
  bindTextures();
  bindMeshFor(program);
}

RandomProgram RandomObject::rollProgram() {
  RandomProgram program = dice_.hazards() ? randomProgram(dice_, plan_) : tameProgram(dice_, plan_);
  slotsReadAtComputedPlaces_ = program.slotsReadAtComputedPlaces;
  return program;
}

void RandomObject::bindMeshFor(const RandomProgram& program) {
  streams_ =
      std::make_unique<RandomStreams>(dice_, scene_, plan_, program, randomMesh(dice_, width_, height_));
}

void RandomObject::bindTextures() {
  for (std::size_t i = 0; i < textures_.size(); ++i)
    scene_.add(calls::SetTextureAt{plan_.samplers[i].slot, textures_[i]->id});
}

void RandomObject::overrideSampling(std::size_t sampler) {
  SamplerUse& use = plan_.samplers[sampler];
  const RandomTexture& texture = *textures_[sampler];
  RandomTexture::Sampling sampling = texture.randomSampling(dice_, use.inVertexProgram);
  if (texture.jumpsAtEdge(sampling) && slotsReadAtComputedPlaces_.contains(use.slot))
    sampling.wrap = WrapMode::clamp;
  use.jumpsAtEdge = use.jumpsAtEdge || texture.jumpsAtEdge(sampling);
  scene_.add(calls::SetSamplerStateAt{use.slot, sampling.wrap, sampling.filter, sampling.mipFilter});
}

void RandomObject::uploadTextureAgain(RandomTexture& texture) {
  if (dice_.hazards() || !texture.isTarget) texture.uploadMore(dice_, scene_);
}

void RandomObject::drawAFewTimes(int variety) {
  for (int turn = 0, turns = dice_.oneOf({1, 1, 1, 2, 3}); turn < turns; ++turn) {
    if (turn == 0 || dice_.chance(60)) setRandomState(dice_, scene_, width_, height_, variety);
    setRandomConstants(dice_, scene_, plan_);
    if (turn > 0 && dice_.chance(60)) streams_->uploadMore();
    for (std::size_t i = 0; i < textures_.size(); ++i) {
      if (dice_.chance(15)) overrideSampling(i);
      if (dice_.chance(turn > 0 ? 30 : 5)) uploadTextureAgain(*textures_[i]);
    }
    streams_->draw();
  }
}

void RandomObject::drawElsewhere() {
  setRandomConstants(dice_, scene_, plan_);
  draw();
}

// It stays selected, but may read other attributes.
void RandomObject::uploadAnotherProgram() {
  streams_->unbind();
  const RandomProgram program = rollProgram();
  scene_.uploadProgram(program_, program.vertex, program.fragment, plan_.version);
  bindMeshFor(program);
}

void RandomObject::changeAResource() {
  switch (dice_.below(textures_.empty() ? 4 : 6)) {
    case 0: return streams_->mendIndices();
    case 1: return streams_->uploadMore();
    case 2: return streams_->replaceBuffer();
    case 3: return uploadAnotherProgram();
    case 4: return uploadTextureAgain(*dice_.oneOf(textures_));
    default:
      // The first of these undoes the new state, and the second must not.
      overrideSampling(dice_.below(textures_.size()));
      return dice_.chance(50) ? scene_.add(calls::SetProgram{program_}) : bindTextures();
  }
}

void RandomObject::unbind() {
  streams_->unbind();
  for (const SamplerUse& sampler : plan_.samplers) scene_.add(calls::SetTextureAt{sampler.slot, {}});
  if (dice_.chance(20)) scene_.add(program_, calls::DisposeResource{});
}

}  // namespace s3dref::conform
