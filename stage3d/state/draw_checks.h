#pragma once

#include <optional>

#include "stage3d/state/context_state.h"
#include "stage3d/state/faults.h"

namespace s3dref::stage3d {

// The arguments of drawTriangles and drawTrianglesInstanced.
struct DrawRequest {
  const BufferState* indices = nullptr;
  int firstIndex = 0;
  int numTriangles = -1;
  std::optional<int> numInstances = std::nullopt;  // none in a plain draw

  int triangleCount() const { return numTriangles == -1 ? (indices->count - firstIndex) / 3 : numTriangles; }
};

// Every reason that Flash has to drop a draw. With none, the engine can carry it out unchecked.
Faults checkDraw(const ContextState& context, const DrawRequest& request);

// The part of the current target that the scissor leaves.
raster::PixelRect drawingRegion(const ContextState& context);

// The largest level from which the mip chain is complete; levelCount if even the 1x1 one is missing.
int finestCompleteLevel(const TextureState& texture);

}  // namespace s3dref::stage3d
