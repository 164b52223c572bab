#pragma once

#include <cstddef>
#include <map>

#include "scene/model/script.h"

namespace s3dref::conform {

// The calls whose effect holds at some point of a script, by slot. A slot that was unbound is absent.
struct Bindings {
  const scene::Call* program = nullptr;
  std::map<int, const scene::Call*> streams;
  std::map<int, const scene::Call*> textures;
  const scene::Call* target = nullptr;  // setRenderToTexture for output 0; none for the back buffer

  // Takes in the next call of the context that is being followed.
  void follow(const scene::Call& call);
};

Bindings bindingsBefore(const scene::Script& script, const scene::Call& call);

const scene::Call& creatorOf(const scene::Script& script, int resource);

// Makes `call`, which creates a resource, create a new one in this script.
int addResource(scene::Script& script, scene::Call& call, std::string id);

}  // namespace s3dref::conform
