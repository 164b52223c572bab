#pragma once

#include "s3dref/canvas3d.h"

// The canvas's arithmetic, in binary32. Call these under a DefaultFloatMode.
namespace s3dref::canvas3d {

// Each element is summed from left to right. Eigen's own product may fuse and reorder.
CanvasMatrix product(const CanvasMatrix& left, const CanvasMatrix& right);

// `axis` is 0, 1 or 2. Multiples of 90 degrees are exact.
CanvasMatrix rotation(int axis, float degrees);

// From the viewer's space to Stage3D's clip space, where depth runs from 0 at the near plane to 1 at the far.
CanvasMatrix perspective(const CanvasState& state, int width, int height);

}  // namespace s3dref::canvas3d
