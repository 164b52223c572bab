#include "conform/judge/bindings.h"

#include <algorithm>

#include "scene/model/call_arguments.h"
#include "scene/model/method.h"

namespace s3dref::conform {

void Bindings::follow(const scene::Call& call) {
  if (call.throws != 0) return;
  const std::string_view name = call.method->name;
  if (name == "setProgram") {
    program = resourceAt(call, 0) >= 0 ? &call : nullptr;
  } else if (name == "setVertexBufferAt" || name == "setTextureAt") {
    auto& slots = name == "setTextureAt" ? textures : streams;
    slots[integerAt(call, 0)] = &call;
    if (resourceAt(call, 1) < 0) slots.erase(integerAt(call, 0));
  } else if (name == "setRenderToTexture" && integerAt(call, 4) == 0) {
    target = resourceAt(call, 0) >= 0 ? &call : nullptr;
  } else if (name == "setRenderToBackBuffer" || name == "present") {
    target = nullptr;
  } else if (name == "requestContext3D") {
    *this = {};
  }
}

Bindings bindingsBefore(const scene::Script& script, const scene::Call& call) {
  Bindings bindings;
  for (std::size_t index = 0; index < call.index; ++index) {
    if (script.calls[index].viewport == call.viewport) bindings.follow(script.calls[index]);
  }
  return bindings;
}

const scene::Call& creatorOf(const scene::Script& script, int resource) {
  return *std::find_if(script.calls.begin(), script.calls.end(),
                       [&](const scene::Call& call) { return call.resource == resource; });
}

int addResource(scene::Script& script, scene::Call& call, std::string id) {
  script.resources.push_back({std::move(id), call.method->kind.value_or(ResourceKind{}), call.viewport});
  return call.resource = static_cast<int>(script.resources.size()) - 1;
}

}  // namespace s3dref::conform
