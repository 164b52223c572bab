#pragma once

#include <string>
#include <vector>

#include "backends/common/backend.h"

namespace s3dref::conform {

struct ErrorMismatch {
  std::size_t call = 0;
  int expected = 0;  // either may be 0, for no error
  int thrown = 0;
};

// The calls at which a backend's errors are not the scene's `throws`, in order.
std::vector<ErrorMismatch> compareErrors(const scene::Script& script, const backends::Rendering& rendering);

// "call 7 (setCulling) should throw 2008, but succeeded"
std::string describe(const scene::Script& script, const ErrorMismatch& mismatch);

}  // namespace s3dref::conform
