#pragma once

#include "agal_vm/program.h"

namespace s3dref::agal {

inline constexpr int kHighestVersion = 4;

// How many tokens a program may have, and how many registers of each kind.
struct Limits {
  int version;  // the highest
  int tokens;
  int attributes;
  int vertexConstants;
  int fragmentConstants;
  int temporaries;
  int varyings;
  int fragmentSamplers;
  int vertexSamplers;
  int colourOutputs;
  int depthOutputs;

  int count(RegisterType type, ProgramType program) const;
};

Limits limitsOf(Profile profile);
Limits limitsOf(int version);

// A program gets the smaller of its version's and its profile's limits.
Limits limitsOf(int version, Profile profile);

}  // namespace s3dref::agal
