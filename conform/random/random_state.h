#pragma once

#include "conform/random/dice.h"
#include "conform/random/random_program.h"
#include "conform/random/scene_text.h"

namespace s3dref::conform {

// Sets all the fixed-function state for a target of this size. Each part leaves its everyday setting with a
// chance of about `variety` per cent.
void setRandomState(Dice& dice, SceneText& scene, int width, int height, int variety);

void setRandomConstants(Dice& dice, SceneText& scene, const ProgramPlan& plan);

void addRandomClear(Dice& dice, SceneText& scene, int mask);

}  // namespace s3dref::conform
