#pragma once

#include <memory>

#include "agal_vm/machine_code/routine.h"

namespace s3dref::agal {

// Where a routine's values wait when the registers are full.
struct alignas(64) Spills : std::array<std::byte, 32 << 10> {};

// Runs a routine on at least one vector, and on whole ones up to the end of the slots at most.
using MachineRoutine = void (*)(Slot* slots, const float* uniforms, std::size_t laneBytes, Spills* spills);

struct WrittenRoutines {
  std::shared_ptr<void> memory;
  std::vector<MachineRoutine> entries;  // one for each routine
};

// For AVX2 (8 lanes) or AVX-512 (16). It gives none in a build without asmjit, or if the system forbids it.
WrittenRoutines writeX86(std::span<const Routine> routines, int lanes);

}  // namespace s3dref::agal
