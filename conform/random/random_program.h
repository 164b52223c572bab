#pragma once

#include <set>
#include <string>
#include <vector>

#include "conform/random/dice.h"

namespace s3dref::conform {

// Constants whose values the programs rely on. All others may hold anything.
inline constexpr int kTransformConstant = 0;  // vc0 to vc3: takes positions to clip space
inline constexpr int kNudgeConstant = 4;      // vc4: a small step in clip space
inline constexpr int kIndexConstant = 5;      // vc5: register numbers, for indirect reads
inline constexpr int kScaleConstant = 0;      // fc0: a half, a few, a hundred or so, and many thousands
inline constexpr int kFirstFreeConstant = 6;

struct SamplerUse {
  int slot = 0;
  std::string flags;
  bool inVertexProgram = false;
  bool jumpsAtEdge = false;  // by its flags, or by a setSamplerStateAt that may still hold
};

// What a program has to fit.
struct ProgramPlan {
  int version = 1;
  int firstAttribute = 0;  // the position; the next one holds texture coordinates
  int attributeCount = 2;
  int constantCount = 8;  // of each program
  int colourOutputs = 1;
  bool mayWriteDepth = false;
  bool instanced = false;
  std::vector<SamplerUse> samplers;  // every one gets read
};

struct RandomProgram {
  std::vector<std::string> vertex;
  std::vector<std::string> fragment;
  std::set<int> attributes;                      // those that are read
  std::set<int> slotsReadAtComputedPlaces = {};  // only of a tame program
};

// A valid pair that keeps triangles near their positions and gives varied colours.
RandomProgram randomProgram(Dice& dice, const ProgramPlan& plan);

}  // namespace s3dref::conform
