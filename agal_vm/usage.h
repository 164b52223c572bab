#pragma once

#include <array>
#include <bitset>
#include <optional>

#include "agal_vm/program.h"

namespace s3dref::agal {

// What a valid program needs from the pipeline and gives back to it. Every row of a matrix counts.
struct Usage {
  std::bitset<kMaxAttributes> attributes;
  std::bitset<kMaxVaryings> varyings;            // written by a vertex program, read by a fragment program
  std::bitset<kMaxColourOutputs> colourOutputs;  // fragment programs only
  std::array<std::optional<Sampler>, kMaxSamplers> samplers;
  int constantCount = 0;  // one past the highest in reach: with indirect reads, all of the version's
  bool readsInstanceId = false;
  bool writesDepth = false;
  bool discards = false;
};

Usage usageOf(const Program& program);

}  // namespace s3dref::agal
