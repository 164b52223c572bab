#pragma once

#include "backends/common/backend.h"
#include "rasterizer/engine.h"

// Stage3D on OpenGL ES 3, through EGL with no display.
namespace s3dref::backends::gl {

BackendFacts describeDriver();
std::unique_ptr<raster::Engine> makeEngine(const Notice& notice);

}  // namespace s3dref::backends::gl
