#pragma once

#include "conform/random/dice.h"
#include "conform/random/random_program.h"
#include "scene/model/script_builder.h"

namespace s3dref::conform {

// Sets all the fixed-function state for a target of this size. Each part leaves its everyday setting with a
// chance of about `variety` per cent.
void setRandomState(Dice& dice, scene::ScriptBuilder& scene, int width, int height, int variety);

void setRandomConstants(Dice& dice, scene::ScriptBuilder& scene, const ProgramPlan& plan);

void addRandomClear(Dice& dice, scene::ScriptBuilder& scene, int mask);

}  // namespace s3dref::conform
