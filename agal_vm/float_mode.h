#pragma once

#include <cfenv>

namespace s3dref {

// Gives this thread IEEE's default arithmetic (round to nearest, denormals kept, no traps) for a scope,
// and then the host program's settings back.
class DefaultFloatMode {
 public:
  DefaultFloatMode();
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;
  ~DefaultFloatMode();

 private:
  std::fenv_t host_{};
  [[maybe_unused]] unsigned hostSse_ = 0;
};

}  // namespace s3dref
