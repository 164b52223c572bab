#include "agal_vm/float_mode.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace s3dref {

DefaultFloatMode::DefaultFloatMode() {
  std::fegetenv(&host_);
  std::fesetenv(FE_DFL_ENV);
#ifdef __x86_64__
  constexpr unsigned kDefaultSseMode = 0x1F80;  // mingw's fesetenv resets only the x87 unit
  _mm_setcsr(kDefaultSseMode);
#endif
}

DefaultFloatMode::~DefaultFloatMode() { std::fesetenv(&host_); }

}  // namespace s3dref
