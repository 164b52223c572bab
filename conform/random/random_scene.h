#pragma once

#include <cstdint>
#include <string>

#include "s3dref/shader_enums.h"

namespace s3dref::conform {

struct RandomSceneOptions {
  // Whether to seek out what GPUs do not agree on: NaN, infinities, denormals, arguments outside a
  // function's domain, huge coordinates, and colours made from a result's lowest bits. Without
  // them a scene is well-conditioned: it also shuns ties, slivers, noisy textures and open behaviour, so that
  // nearly all of its pixels have narrow ranges. Every draw of it reaches a frame, and its last frames
  // upload again, rebind, dispose, resize and change targets under an object that stays bound.
  bool hazards = true;
  Profile highestProfile = Profile::enhanced;  // one below baseline counts as baseline
};

// The text of a small scene file in which every call is valid, and which over many seeds uses all of
// Stage3D. A seed gives the same text on every machine.
std::string randomScene(std::uint64_t seed, const RandomSceneOptions& options = {});

}  // namespace s3dref::conform
