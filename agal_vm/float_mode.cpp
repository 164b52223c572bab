#include "agal_vm/float_mode.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace s3dref {

// mingw's fegetenv and fesetenv know only the x87 unit.
DefaultFloatMode::DefaultFloatMode() {
#ifdef __x86_64__
  hostSse_ = _mm_getcsr();
#endif
  std::fegetenv(&host_);
  std::fesetenv(FE_DFL_ENV);
#ifdef __x86_64__
  constexpr unsigned kDefaultSseMode = 0x1F80;
  _mm_setcsr(kDefaultSseMode);
#endif
}

DefaultFloatMode::~DefaultFloatMode() {
  std::fesetenv(&host_);
#ifdef __x86_64__
  _mm_setcsr(hostSse_);
#endif
}

}  // namespace s3dref
