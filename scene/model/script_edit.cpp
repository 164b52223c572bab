#include "scene/model/script_edit.h"

#include <algorithm>

namespace s3dref::scene {

Script withCalls(const Script& script, std::vector<Call> calls) {
  Script edited;
  static_cast<ScriptSettings&>(edited) = script;
  edited.calls = std::move(calls);
  renumber(edited);
  return edited;
}

Script withoutCalls(const Script& script, const std::function<bool(const Call&)>& drop) {
  std::vector<bool> missing(script.resources.size());
  const std::function<bool(int)> isMissing = [&](int resource) { return resource >= 0 && missing[resource]; };
  std::vector<Call> kept;
  for (const Call& call : script.calls) {
    if (!drop(call) && !isMissing(call.resource) && !refersTo(call, isMissing)) {
      kept.push_back(call);
    } else if (call.role() == Role::create) {
      missing[call.resource] = true;
    }
  }
  return withCalls(script, std::move(kept));
}

Script firstCalls(const Script& script, std::size_t count) {
  return withCalls(script, {script.calls.data(), script.calls.data() + count});
}

void renumber(Script& script) {
  script.remarks.clear();
  script.readings.clear();
  script.screenshots.clear();
  script.frameCount = 0;
  for (std::size_t index = 0; index < script.calls.size(); ++index) {
    script.calls[index].index = index;
    if (script.calls[index].yieldsFrame()) ++script.frameCount;
  }
}

Excerpt upToFrame(const Script& script, int frame) {
  return {frame, 0, {script.calls.data(), &callOfFrame(script, frame) + 1}};
}

const Call& creatorOf(const Script& script, int resource) {
  return *std::ranges::find(script.calls, resource, &Call::resource);
}

std::optional<ResourceInfo> textureMadeBy(const Call& call) {
  const auto shape = [&](const auto& creation, int width, int height) {
    return ResourceInfo{*call.method().made, creation.textureFormat.value, width, height};
  };
  if (call.throws != 0) return std::nullopt;
  if (const auto* flat = call.find<calls::CreateTexture>()) return shape(*flat, flat->width, flat->height);
  if (const auto* cube = call.find<calls::CreateCubeTexture>()) return shape(*cube, cube->size, cube->size);
  if (const auto* oblong = call.find<calls::CreateRectangleTexture>())
    return shape(*oblong, oblong->width, oblong->height);
  return std::nullopt;
}

}  // namespace s3dref::scene
