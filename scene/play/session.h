#pragma once

#include <optional>
#include <unordered_map>
#include <variant>
#include <vector>

#include "s3dref/stage.h"
#include "scene/model/script.h"

namespace s3dref::scene {

// What the calls of one replay act on.
struct Session {
  using Handle = std::variant<TextureBase, VertexBuffer3D, IndexBuffer3D, Program3D, Texture, CubeTexture,
                              RectangleTexture, VideoTexture>;

  // Throws Stage3DError, also where ActionScript would refuse a null or an unknown string.
  void perform(const Call& call);

  Resource resource(int index) const;
  TextureBase texture(int index) const;  // null for any other kind
  // What stands behind the handles. A resource has no state before it is created.
  const stage3d::ContextState& context(int viewport) const;
  const stage3d::ResourceState* stateOf(int index) const;

  Stage stage;
  std::vector<Context3D> contexts;  // one for each of Script::viewports
  std::vector<Handle> resources;    // one for each of Script::resources
  std::optional<Profile> forcedProfile;
  BitmapData readBack = {};  // of the last drawToBitmapData
  std::unordered_map<const stage3d::ResourceState*, int> indexOf = {};
};

}  // namespace s3dref::scene
