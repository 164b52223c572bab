#pragma once

#include <vector>

#include "tests/support/rig.h"

namespace s3dref::test {

// A way to meet one error, starting from a fresh Rig.
struct Provocation {
  int number;
  void (*action)(Rig&);
  Profile profile = Profile::enhanced;
};

// `action` throws, with error checking on or off.
std::vector<Provocation> refusedCalls();
// After `action`, Rig::draw is at fault.
std::vector<Provocation> faultyStates();
// `action` is itself a faulty draw.
std::vector<Provocation> faultyDraws();

}  // namespace s3dref::test
