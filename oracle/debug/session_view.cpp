#include "oracle/debug/session_view.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json/json.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref::oracle {

const raster::Target* backBufferOf(const Context3D& context) {
  const auto& chain = stage3d::Access::stateOf(context).targets.swapChain;
  return chain ? &chain->back : nullptr;
}

const raster::Target* currentTargetOf(const Context3D& context) {
  return backBufferOf(context) != nullptr ? &stage3d::Access::stateOf(context).targets.current() : nullptr;
}

raster::Engine& engineOf(const Context3D& context) { return stage3d::Access::stateOf(context).engine(); }

std::string idOfTexture(const scene::Script& script, const scene::Session& session,
                        const raster::TexturePtr& texture) {
  for (int index = 0; index < std::ssize(script.resources); ++index) {
    const auto* state = stage3d::Access::find<stage3d::TextureState>(session.texture(index));
    if (state != nullptr && state->storage == texture) return script.resources[index].id;
  }
  return "";
}

std::string idOfProgram(const scene::Script& script, const scene::Session& session,
                        const raster::ProgramPtr& program) {
  for (int index = 0; index < std::ssize(script.resources); ++index) {
    if (script.resources[index].kind != ResourceKind::program) continue;
    const auto* state = stage3d::Access::find<stage3d::ProgramState>(session.resource(index));
    if (state != nullptr && state->storage == program) return script.resources[index].id;
  }
  return "";
}

NamedTexture::NamedTexture(const scene::Script& script, std::string id, int face)
    : script_(script), id_(std::move(id)), face_(face) {
  std::vector<std::string_view> known;
  for (int index = 0; index < std::ssize(script.resources); ++index) {
    const scene::ResourceEntry& entry = script.resources[index];
    if (!calls::isTexture(entry.kind) || entry.id.empty()) continue;
    known.push_back(entry.id);
    if (entry.id == id_) resources_.push_back(index);
  }
  if (resources_.empty()) {
    throw SceneError(fmt::format("{}: {}", script.name, unknownName("texture", id_, known)));
  }
}

NamedTexture::Found NamedTexture::find(const scene::Session& session) const {
  for (const int index : resources_) {
    const auto* state = stage3d::Access::find<stage3d::TextureState>(session.texture(index));
    if (state == nullptr || !state->storage) continue;
    if (face_ >= state->faceCount()) {
      throw SceneError(fmt::format("{} is not a cube, so it has no face {}", description(), face_));
    }
    return {{state->storage, face_}, script_.resources[index].viewport};
  }
  return {};
}

std::string NamedTexture::description() const {
  return fmt::format("{}: texture {}", script_.name, inQuotes(id_));
}

}  // namespace s3dref::oracle
