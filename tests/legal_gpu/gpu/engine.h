#pragma once

#include <memory>

#include "rasterizer/engine.h"
#include "tests/legal_gpu/gpu/liberties.h"

namespace s3dref::test::legal {

// It tests stencil before depth, and only its back buffer can be read.
std::shared_ptr<raster::Engine> makeGpu(const Liberties& liberties);

}  // namespace s3dref::test::legal
