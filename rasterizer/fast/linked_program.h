#pragma once

#include "agal_vm/batch/batch_program.h"
#include "agal_vm/machine_code/machine_code.h"
#include "rasterizer/resources.h"

namespace s3dref::raster::fast {

// A program pair as the fast engine runs it. Only the varying components that matter to the fragment
// program are computed, and they are packed in the order of its inputs.
//
// A shaded vertex is a record of floats: a ScreenVertex, then those components in groups of four.
struct LinkedProgram : Contents {
  explicit LinkedProgram(const Program& program);

  int varyingCount() const { return static_cast<int>(fragment.inputs.size()); }
  int varyingGroups() const { return (varyingCount() + 3) / 4; }
  int recordFloats() const { return 4 + 4 * varyingGroups(); }

  agal::BatchProgram fragment;  // gives each colour output's four components, then any depth
  agal::BatchProgram vertex;    // gives the position, then the varyings
  mutable agal::MachineCode fragmentCode;
  mutable agal::MachineCode vertexCode;
};

}  // namespace s3dref::raster::fast
