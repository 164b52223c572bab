#pragma once

#include <array>
#include <optional>

#include "s3dref/stage3d_error.h"

namespace s3dref::stage3d {

// What is wrong with a clear or a draw. Checks may run in any order: of all the faults noted, the one that
// Flash reports first is kept.
class Faults {
 public:
  void note(int number, const char* cause, std::array<int, 3> arguments = {});

  bool any() const { return first_.has_value(); }
  Stage3DError first() const;

 private:
  struct Fault {
    int number;
    const char* cause;
    std::array<int, 3> arguments;  // of Flash's text
  };

  std::optional<Fault> first_;
};

}  // namespace s3dref::stage3d
