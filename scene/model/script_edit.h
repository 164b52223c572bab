#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "scene/model/script.h"

// Changed copies of a script. They share its assets, and their calls are numbered anew but keep their lines.
namespace s3dref::scene {

// A call that names a resource goes with the call that creates it.
Script withoutCalls(const Script& script, const std::function<bool(const Call&)>& drop);

// The first `count` calls.
Script firstCalls(const Script& script, std::size_t count);

// The calls up to the one that yields this frame, or all if there is no such frame.
Script upToFrame(const Script& script, int frame);

// Brings the calls' indices and the count of frames up to date after `calls` was changed by hand.
void renumber(Script& script);

// A call on the context, or on a resource of that kind, which the caller then names in Call::resource.
// Arguments that are left out take their defaults. Throws std::logic_error if there is no such method.
Call makeCall(std::string_view method, std::vector<Value> arguments = {},
              std::optional<ResourceKind> receiver = std::nullopt);

}  // namespace s3dref::scene
