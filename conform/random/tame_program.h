#pragma once

#include <array>

#include "conform/random/random_program.h"

namespace s3dref::conform {

// What a tame program needs to find in constant number kTameConstant, in both of its halves.
inline constexpr int kTameConstant = 5;
inline constexpr std::array<float, 4> kTameNumbers{0.5F, 1, 2, 0.25F};

// A valid pair in which no value is undefined and small errors stay small. It needs at least three
// attributes. All after the second, all texels, and the free constants have to lie from 0 to 1.
RandomProgram tameProgram(Dice& dice, const ProgramPlan& plan);

}  // namespace s3dref::conform
