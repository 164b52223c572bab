#include "tests/matrix/host_settings.h"

#include <array>
#include <bit>
#include <cfenv>
#include <clocale>
#include <cstdint>
#include <locale>
#include <stdexcept>

#ifdef __x86_64__
#include <xmmintrin.h>
#else
#include <fpu_control.h>
#endif

namespace s3dref::test {
namespace {

void flushToZero() {
#ifdef __x86_64__
  constexpr unsigned kFlushResultsAndOperands = 0x8040;
  _mm_setcsr(_mm_getcsr() | kFlushResultsAndOperands);
#else
  constexpr fpu_control_t kFlushToZero = 1 << 24;
  fpu_control_t control = 0;
  _FPU_GETCW(control);
  _FPU_SETCW(control | kFlushToZero);
#endif
}

}  // namespace

void applyHostSetting(std::string_view name) {
  if (name == "plain") return;
  const std::string before = observeHostSettings();
  if (name == "flush-to-zero") flushToZero();
  if (name == "round-up") std::fesetround(FE_UPWARD);
  if (name == "round-down") std::fesetround(FE_DOWNWARD);
  if (name == "round-to-zero") std::fesetround(FE_TOWARDZERO);
  if (name == "decimal-comma") std::locale::global(std::locale("de_DE"));
  if (observeHostSettings() == before) throw std::invalid_argument(std::string(name) + " changes nothing");
}

std::string observeHostSettings() {
  const volatile float one = 1;
  const volatile float minusOne = -1;
  const volatile float tiny = 1e-37F;
  std::string text = std::localeconv()->decimal_point + std::locale().name();
  for (const float result : std::array{one / 3, minusOne / 3, tiny / 1024})
    text += ' ' + std::to_string(std::bit_cast<std::uint32_t>(result));
  return text;
}

}  // namespace s3dref::test
