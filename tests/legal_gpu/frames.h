#pragma once

#include <vector>

#include "scene/render.h"
#include "tests/legal_gpu/gpu/engine.h"

namespace s3dref::test {

inline std::vector<BitmapData> framesOn(std::shared_ptr<raster::Engine> engine, const scene::Script& script) {
  std::vector<BitmapData> frames;
  scene::renderFrames(script, {.engine = std::move(engine), .order = TestOrder::gpu},
                      [&](scene::Frame&& frame) { frames.push_back(std::move(frame.image)); });
  return frames;
}

}  // namespace s3dref::test
