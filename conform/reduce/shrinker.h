#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "scene/model/script.h"

namespace s3dref::conform {

// The smallest scene so far that still fails.
class Shrinker {
 public:
  using Test = std::function<bool(const scene::Script&)>;

  Shrinker(scene::Script script, int maxRuns, Test stillFails);

  // Takes the candidate as the best, if it is valid, still tests something, has no more silent errors, and
  // still fails. Only the last of these costs a run.
  bool attempt(scene::Script candidate);

  // Seeks a small part of `count` items that is enough, by dropping ever shorter runs of them, from the back.
  // `keeps` is told which items are left, and says whether it has taken that.
  void bisect(std::size_t count, const std::function<bool(const std::vector<bool>& left)>& keeps) const;

  const scene::Script& best() const { return best_; }
  int runs() const { return runs_; }
  int gains() const { return gains_; }
  bool isExhausted() const { return runs_ >= maxRuns_; }

 private:
  scene::Script best_;
  int maxRuns_;
  Test stillFails_;
  int silentErrors_;
  int runs_ = 0;
  int gains_ = 0;
};

}  // namespace s3dref::conform
