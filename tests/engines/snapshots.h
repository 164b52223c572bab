#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "s3dref/engine_options.h"
#include "scene/model/script.h"

namespace s3dref::test {

// The bits of one buffer at one moment.
struct Snapshot {
  std::string name;
  int width = 0;
  int bytesPerPixel = 0;
  std::vector<std::uint8_t> bytes;
};

// Looking at depth makes an engine store what it might otherwise never have to.
enum class Look : std::uint8_t { colourOnly, depthAndStencilToo };

// Replays a scene. Takes every frame and, at each present, every buffer that has been drawn to. A dropped
// draw throws.
std::vector<Snapshot> takeSnapshots(const scene::Script& script, const EngineOptions& options, Look look);

// Names the first pixel that differs.
std::optional<std::string> firstDifference(const std::vector<Snapshot>& expected,
                                           const std::vector<Snapshot>& actual);

}  // namespace s3dref::test
