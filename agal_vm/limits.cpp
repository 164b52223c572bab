#include "agal_vm/limits.h"

#include <algorithm>

namespace s3dref::agal {

int Limits::count(RegisterType type, ProgramType program) const {
  const bool vertex = program == ProgramType::vertex;
  switch (type) {
    case RegisterType::attribute: return attributes;
    case RegisterType::constant: return vertex ? vertexConstants : fragmentConstants;
    case RegisterType::temporary: return temporaries;
    case RegisterType::output: return vertex ? 1 : colourOutputs;
    case RegisterType::varying: return varyings;
    case RegisterType::sampler: return vertex ? vertexSamplers : fragmentSamplers;
    case RegisterType::depthOutput: return depthOutputs;
    case RegisterType::instanceId: return 1;
  }
  return 0;
}

Limits limitsOf(Profile profile) {
  // clang-format off
  static constexpr auto kByProfile = std::to_array<Limits>({
      // version, tokens, va, vc, fc, vt and ft, v, fs, vs, oc, od
      {1,  200,  8, 128,  28,  7,  8,  8, 0, 1, 0},  // baselineConstrained
      {1,  200,  8, 128,  28,  8,  8,  8, 0, 1, 0},  // baseline
      {1,  200,  8, 128,  28,  8,  8,  8, 0, 1, 0},  // baselineExtended
      {2, 1024,  8, 250,  64, 26,  8,  8, 0, 1, 0},  // standardConstrained
      {2, 1024,  8, 250,  64, 26, 10, 16, 0, 4, 1},  // standard
      {3, 2048, 16, 250, 200, 26, 10, 16, 0, 4, 1},  // standardExtended
      {4, 2048, 16, 250, 200, 26, 10, 16, 4, 4, 1},  // enhanced
  });
  // clang-format on
  return kByProfile[static_cast<int>(profile)];
}

Limits limitsOf(int version) {
  constexpr std::array kFullProfiles{Profile::baseline, Profile::standard, Profile::standardExtended,
                                     Profile::enhanced};
  return limitsOf(kFullProfiles[std::clamp(version, 1, kHighestVersion) - 1]);
}

Limits limitsOf(int version, Profile profile) {
  // No limit falls from one profile to the next, so the smaller ones all belong to the same row.
  const Limits granted = limitsOf(profile);
  return version < granted.version ? limitsOf(version) : granted;
}

}  // namespace s3dref::agal
