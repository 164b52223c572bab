#pragma once

#include "rasterizer/fast/simd/sampling/batch_sampler.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// One thread's slots and texture unit, which vertex and fragment batches take turns to use.
class ProgramRunner {
 public:
  // Valid until the next call.
  agal::Slot* slotsFor(const agal::BatchProgram& program) {
    if (std::ssize(slots_) < program.slotCount) slots_.resize(program.slotCount);
    return slots_.data();
  }

  void run(const PreparedDraw& prepared, ProgramType stage, const std::vector<float>& uniforms,
           int laneCount) {
    const agal::BatchProgram& program =
        stage == ProgramType::vertex ? prepared.program->vertex : prepared.program->fragment;
    sampler_.bind(prepared, stage);
    if (program.steps.empty()) return;
    agal::runBatch(
        program, stage == ProgramType::vertex ? prepared.program->vertexCode : prepared.program->fragmentCode,
        {slots_.data(), laneCount, uniforms.data(), prepared.draw.vertexConstants, &sampler_});
  }

  const std::uint32_t* keptTexels() const { return sampler_.keptTexels(); }

 private:
  std::vector<agal::Slot> slots_;
  BatchSampler sampler_;
};

S3DREF_END_LANE_CODE
