#pragma once

#include <memory>

#include "scene/play/idle_engine.h"
#include "scene/play/session.h"

namespace s3dref::scene {

// What a context has bound, as the calls that would bind it again. A free slot is absent.
struct Bindings {
  calls::Ref<Program3D> program;
  std::vector<calls::SetVertexBufferAt> streams;
  std::vector<calls::SetTextureAt> textures;
  calls::SetRenderToTexture target;  // of output 0; with no texture for the back buffer
};

// Makes a script's calls one at a time and draws nothing, to ask the context itself for its state.
class DryRun {
 public:
  explicit DryRun(const Script& script,
                  std::shared_ptr<raster::Engine> engine = std::make_shared<IdleEngine>());

  // Gives the number of the error that it throws, or 0. The resources that it names must have been created.
  int make(const Call& call);
  // Makes the script's calls that come before this one.
  void makeAllBefore(const Script& script, const Call& call);

  const Session& session() const { return session_; }
  Bindings bindings(int viewport) const;

 private:
  Session session_;
};

// Gives each call the `throws` that Flash would, and drops the calls on resources that it would not create.
// Flash's limits on resources and on a frame's draws are lifted where they are reached: its garbage
// collector and the `present` calls that a recording leaves out would have made room.
Script withErrorsMarked(const Script& script);

inline bool isErrorOfALimit(int number) { return number == 3690 || number == 3691; }

}  // namespace s3dref::scene
