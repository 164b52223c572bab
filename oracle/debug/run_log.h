#pragma once

#include <array>
#include <string>
#include <vector>

#include "oracle/debug/pixel_history.h"

namespace s3dref::oracle {

// The raw notes of one run of a program. They are cheap to take, as most runs turn out to miss the pixel.
class RunLog {
 public:
  struct Lookup {
    float levelOfDetail = 0;
    int taps = 0;
    std::vector<raster::TexelRead> texels;
  };

  // Token 1 starts the log anew. `lookup` counts if the instruction samples.
  void executed(const agal::Program& program, int token, agal::Invocation& state, const Lookup& lookup);

  using TextureIds = std::array<std::string, agal::kMaxSamplers>;
  // The trace is made only if there are `textureIds`, by sampler.
  ProgramRun describe(const raster::Draw& draw, ProgramType type, const TextureIds* textureIds) const;

 private:
  struct Step {
    int token;
    agal::Vec4 result;
  };

  std::vector<TracedInstruction> trace(const raster::Draw& draw, ProgramType type,
                                       const TextureIds& textureIds, agal::Invocation state) const;

  agal::Invocation start_;  // only its inputs count
  std::vector<Step> steps_;
  std::vector<Lookup> lookups_;
};

}  // namespace s3dref::oracle
