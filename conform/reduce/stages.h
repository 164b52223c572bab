#pragma once

#include "conform/reduce/shrinker.h"

// Ways to make a scene smaller. None needs to keep its meaning, since every candidate is run.
namespace s3dref::conform {

// calls.cpp
void dropDraws(Shrinker& shrinker);
void dropResources(Shrinker& shrinker);
void dropCalls(Shrinker& shrinker);
void roundNumbers(Shrinker& shrinker);

// geometry.cpp
void dropTriangles(Shrinker& shrinker);
void dropVertices(Shrinker& shrinker);

// programs.cpp
void dropInstructions(Shrinker& shrinker);
void dropConstants(Shrinker& shrinker);

// images.cpp
void shrinkBackBuffer(Shrinker& shrinker);
void shrinkTextures(Shrinker& shrinker);

}  // namespace s3dref::conform
