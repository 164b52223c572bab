#pragma once

#include "agal_vm/batch/batch_program.h"
#include "agal_vm/machine_code/machine_code.h"
#include "agal_vm/simd/quads.h"

S3DREF_BEGIN_LANE_CODE(s3dref::agal)

class TextureReader {
 public:
  virtual void sample(const Sampler& sampler, const std::array<const float*, 3>& coordinates,
                      const std::array<float*, 4>& colour, int laneCount) = 0;

 protected:
  ~TextureReader() = default;
};

// Lanes come in quads, which is where derivatives are taken.
struct Batch {
  Slot* slots;
  int laneCount;  // a multiple of kLanes; the lanes after these hold leftovers, and may be overwritten
  const float* uniforms;
  std::span<const Vec4> constants;
  TextureReader* textures;
};

// Reads the program's input slots and fills its output slots.
void runBatch(const BatchProgram& program, MachineCode& code, const Batch& batch);

S3DREF_END_LANE_CODE
