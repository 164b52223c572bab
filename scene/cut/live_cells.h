#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "scene/cut/effects.h"

namespace s3dref::scene {

// For a walk from the last call to the first: the cells whose present value something later needs.
class LiveCells {
 public:
  bool anyOf(const Cells& cells) {
    const auto first = rowFor(cells);
    return std::find(first, first + cells.count, true) != first + cells.count;
  }
  bool anyOf(std::span<const Effect> effects, Effect::Kind kind) {
    return std::ranges::any_of(
        effects, [&](const Effect& effect) { return effect.kind == kind && anyOf(effect.cells); });
  }
  bool anyWrittenBy(std::span<const Effect> effects) {
    return anyOf(effects, Effect::changes) || anyOf(effects, Effect::replaces);
  }

  void set(const Cells& cells, bool live) {
    const auto first = rowFor(cells);
    std::fill(first, first + cells.count, live);
  }
  void set(std::span<const Effect> effects, Effect::Kind kind, bool live) {
    for (const Effect& effect : effects) {
      if (effect.kind == kind) set(effect.cells, live);
    }
  }

 private:
  std::vector<bool>::iterator rowFor(const Cells& cells) {
    if (cells.store >= std::ssize(stores_)) stores_.resize(cells.store + 1);
    std::vector<bool>& row = stores_[cells.store];
    if (cells.first + cells.count > std::ssize(row)) row.resize(cells.first + cells.count);
    return row.begin() + cells.first;
  }

  std::vector<std::vector<bool>> stores_;
};

}  // namespace s3dref::scene
