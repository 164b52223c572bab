#pragma once

#include <memory>

#include "rasterizer/engine.h"

namespace s3dref::bench {

using EnginePtr = std::shared_ptr<raster::Engine>;

// Each registers a family with Google Benchmark.
void registerStages(const EnginePtr& engine);
void registerInterpreter(const EnginePtr& engine);

}  // namespace s3dref::bench
