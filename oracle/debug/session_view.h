#pragma once

#include <string>
#include <vector>

#include "rasterizer/engine.h"
#include "scene/play/session.h"

// What a replay has at one moment, in the engine's terms.
namespace s3dref::oracle {

// Null if the context has no back buffer.
const raster::Target* backBufferOf(const Context3D& context);
const raster::Target* currentTargetOf(const Context3D& context);
raster::Engine& engineOf(const Context3D& context);

// The ids of living resources; empty if the scene gave none.
std::string idOfTexture(const scene::Script& script, const scene::Session& session,
                        const raster::TexturePtr& texture);
std::string idOfProgram(const scene::Script& script, const scene::Session& session,
                        const raster::ProgramPtr& program);

// One face of the texture that has an id. The id may name several in turn.
class NamedTexture {
 public:
  // Throws SceneError if no texture has the id.
  NamedTexture(const scene::Script& script, std::string id, int face);

  struct Found {
    raster::Attachment attachment;  // with no texture, if none is alive
    int viewport = 0;
  };
  // Throws SceneError if the texture lacks the face.
  Found find(const scene::Session& session) const;

  // "scene.json: texture 'id'"
  std::string description() const;

 private:
  const scene::Script& script_;
  std::string id_;
  int face_;
  std::vector<int> resources_;
};

}  // namespace s3dref::oracle
