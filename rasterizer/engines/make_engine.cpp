#include "rasterizer/engine.h"

#include "rasterizer/fast/engine.h"
#include "rasterizer/reference/engine.h"

namespace s3dref::raster {

std::unique_ptr<Engine> makeEngine(const EngineOptions& options) {
  if (options.kind == EngineKind::reference) return std::make_unique<reference::ReferenceEngine>();
  return std::make_unique<fast::FastEngine>(options);
}

std::unique_ptr<Engine> makeObservedEngine(Observer& observer) {
  return std::make_unique<reference::ReferenceEngine>(&observer);
}

}  // namespace s3dref::raster
