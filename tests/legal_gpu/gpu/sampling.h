#pragma once

#include "tests/legal_gpu/gpu/image.h"

namespace s3dref::test::legal {

// What one pixel of a quad knows when it reads a texture.
struct Request {
  Vector coordinates;
  Vector lodDirection;  // of a cube
  Vector across;
  Vector down;
  double bias;
  bool hasSteps;
  std::array<Vector, 3> corner = {};  // the coordinates of the first pixel, and of those beside and below it
};

Vector sampleTexture(const Liberties& gpu, const raster::SamplerBinding& binding, const Request& request);

}  // namespace s3dref::test::legal
