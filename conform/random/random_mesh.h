#pragma once

#include <cstdint>
#include <vector>

#include "agal_vm/program.h"
#include "conform/random/dice.h"

namespace s3dref::conform {

struct RandomMesh {
  struct Vertex {
    agal::Vec4 position;     // in clip space
    agal::Vec4 coordinates;  // for 2D and cube textures, or as a colour
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint16_t> indices;
  bool perspective = false;  // if not, w is 1
};

// Triangles of one kind, from the everyday to the absurd, for a target of this size.
RandomMesh randomMesh(Dice& dice, int width, int height);

}  // namespace s3dref::conform
