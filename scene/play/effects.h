#pragma once

#include <cstdint>
#include <vector>

#include "scene/model/script.h"

// What each call of a script depends on and alters. All state is in stores, each a row of cells: a
// context's settings, a buffer's elements, a texture's levels, a back buffer's planes in one frame.
namespace s3dref::scene {

struct Cells {
  int store = 0;
  int first = 0;
  int count = 1;
};

struct Effect {
  enum class Kind : std::uint8_t {
    reads,
    changes,   // some of what the cells held may stay
    replaces,  // nothing of it stays
    shows,     // reads only to make a frame, so a frame that is not wanted does not
  };

  Kind kind;
  Cells cells;
};

// A list for each call. The script's errors must be marked (dry_run.h).
std::vector<std::vector<Effect>> effectsOf(const Script& script);

}  // namespace s3dref::scene
