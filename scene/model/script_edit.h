#pragma once

#include <functional>

#include "scene/model/script.h"

// Changed copies of a script. They share its assets, and their calls are numbered anew but keep their lines.
namespace s3dref::scene {

Script withCalls(const Script& script, std::vector<Call> calls);
// A call that names a resource goes with the call that creates it.
Script withoutCalls(const Script& script, const std::function<bool(const Call&)>& drop);
Script firstCalls(const Script& script, std::size_t count);

// Brings the calls' indices and the count of frames up to date after `calls` was changed by hand.
void renumber(Script& script);

// All the calls up to the one that yields this frame. Throws SceneError if there is none.
Excerpt upToFrame(const Script& script, int frame);

const Call& creatorOf(const Script& script, int resource);
// The size and format of the texture that a call creates; none if it makes no such thing.
std::optional<ResourceInfo> textureMadeBy(const Call& call);

}  // namespace s3dref::scene
