#include "agal_vm/float_mode.h"

namespace s3dref {

DefaultFloatMode::DefaultFloatMode() {
  std::fegetenv(&host_);
  std::fesetenv(FE_DFL_ENV);
}

DefaultFloatMode::~DefaultFloatMode() { std::fesetenv(&host_); }

}  // namespace s3dref
