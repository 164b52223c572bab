#include "rasterizer/engine.h"

#include "rasterizer/reference/engine.h"

namespace s3dref {

std::vector<InstructionSet> availableInstructionSets() { return {InstructionSet::scalar}; }

namespace raster {

std::unique_ptr<Engine> makeEngine(const EngineOptions& /*options*/) {
  return std::make_unique<reference::ReferenceEngine>();
}

std::unique_ptr<Engine> makeObservedEngine(Observer& observer) {
  return std::make_unique<reference::ReferenceEngine>(&observer);
}

}  // namespace raster
}  // namespace s3dref
