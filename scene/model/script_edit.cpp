#include "scene/model/script_edit.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "scene/model/method.h"

namespace s3dref::scene {

Script withoutCalls(const Script& script, const std::function<bool(const Call&)>& drop) {
  std::vector<bool> missing(script.resources.size());
  const auto namesMissing = [&](const Value& value) {
    const auto* reference = std::get_if<ResourceRef>(&value);
    return reference != nullptr && missing[reference->index];
  };
  Script edited = script;
  std::erase_if(edited.calls, [&](const Call& call) {
    const bool dropped = drop(call) || (call.resource >= 0 && missing[call.resource]) ||
                         std::any_of(call.arguments.begin(), call.arguments.end(), namesMissing);
    if (dropped && call.method->role == Role::create) missing[call.resource] = true;
    return dropped;
  });
  renumber(edited);
  return edited;
}

Script firstCalls(const Script& script, std::size_t count) {
  return withoutCalls(script, [&](const Call& call) { return call.index >= count; });
}

Script upToFrame(const Script& script, int frame) {
  for (const Call& call : script.calls) {
    if (call.method->yieldsFrame() && call.throws == 0 && frame-- == 0 && &call != &script.calls.back())
      return firstCalls(script, call.index + 1);
  }
  return script;
}

void renumber(Script& script) {
  script.remarks.clear();
  script.readings.clear();
  script.frameCount = 0;
  for (std::size_t index = 0; index < script.calls.size(); ++index) {
    Call& call = script.calls[index];
    call.index = index;
    if (call.method->yieldsFrame() && call.throws == 0) ++script.frameCount;
  }
}

Call makeCall(std::string_view method, std::vector<Value> arguments, std::optional<ResourceKind> receiver) {
  for (const Method& known : receiver ? resourceMethods() : contextMethods()) {
    if (known.name != method || (receiver && known.kind != receiver)) continue;
    for (std::size_t at = arguments.size(); at < known.parameters.size(); ++at)
      arguments.push_back(known.parameters[at].fallback.value_or(Value()));
    return {.method = &known, .arguments = std::move(arguments)};
  }
  throw std::logic_error("scenes have no method " + std::string(method));
}

}  // namespace s3dref::scene
