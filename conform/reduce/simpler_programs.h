#pragma once

#include <cstddef>
#include <vector>

#include "agal_vm/program.h"

namespace s3dref::conform {

// Programs that do without one instruction, or have a `mov` in its place, the shortest first. They need not
// be valid.
std::vector<agal::Program> simplerPrograms(const agal::Program& program, std::size_t instruction);

}  // namespace s3dref::conform
