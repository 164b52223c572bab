#pragma once

#include <memory>
#include <set>
#include <vector>

#include "conform/random/random_streams.h"
#include "conform/random/random_texture.h"

namespace s3dref::conform {

// A program, its textures and a mesh, for a target of about this size.
class RandomObject {
 public:
  // Creates the program and the mesh, and binds everything. There is a texture for each of the plan's
  // samplers.
  RandomObject(Dice& dice, scene::ScriptBuilder& scene, ProgramPlan plan,
               std::vector<RandomTexture*> textures, int width, int height);

  // With other state, constants and data each time.
  void drawAFewTimes(int variety);
  // All of it, with everything as it is.
  void draw() { streams_->drawAll(); }
  // With new constants, which give it depths of its own.
  void drawElsewhere();
  // Uploads to one of them again, or binds it again or another in its place.
  void changeAResource();
  void unbind();

 private:
  RandomProgram rollProgram();
  void bindMeshFor(const RandomProgram& program);
  void bindTextures();
  void overrideSampling(std::size_t sampler);
  void uploadTextureAgain(RandomTexture& texture);
  void uploadAnotherProgram();

  Dice& dice_;
  scene::ScriptBuilder& scene_;
  ProgramPlan plan_;
  std::vector<RandomTexture*> textures_;
  int width_;
  int height_;
  calls::Ref<Program3D> program_;
  std::set<int> slotsReadAtComputedPlaces_;
  std::unique_ptr<RandomStreams> streams_;
};

}  // namespace s3dref::conform
