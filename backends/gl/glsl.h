#pragma once

#include <string>
#include <vector>

#include "agal_vm/program.h"

namespace s3dref::backends::gl {

// The range of z that the driver keeps, in units of w.
enum class ClipDepth : std::uint8_t { zeroToOne, minusOneToOne };

// The registers that the elements of fc stand for. Only those that are read get one, since Mesa 22.3's
// llvmpipe overruns its stack on a simple shader with a long array.
std::vector<int> packedConstants(const agal::Program& fragmentProgram);

// A valid AGAL program as GLSL ES 3.00. Attribute n and colour output n are at location n; the uniforms
// are the arrays vc and fc, and a sampler s<n> for each slot.
//
// The vertex shader turns y over. OpenGL's row 0 is then Stage3D's top row, and the fill rule, the sample
// pattern, derivatives and rendered textures all keep Direct3D's orientation.
std::string toGlsl(const agal::Program& program, ClipDepth clipDepth);

}  // namespace s3dref::backends::gl
