#pragma once

#include <cstdint>
#include <string>

namespace s3dref::oracle {

struct RandomSceneOptions {
  // Whether to seek out what GPUs do not agree on: NaN, infinities, denormals, arguments outside a
  // function's domain, huge coordinates, and colours made from a result's lowest bits.
  bool hazards = true;
};

// The text of a small scene file in which every call is valid, and which over many seeds uses all of
// Stage3D. A seed gives the same text on every machine.
std::string randomScene(std::uint64_t seed, const RandomSceneOptions& options = {});

}  // namespace s3dref::oracle
