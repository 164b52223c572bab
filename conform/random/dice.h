#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <vector>

namespace s3dref::conform {

// Seeded random choices that are the same everywhere, as the standard library's distributions are not.
// Compilers also differ in the order of a call's arguments and of an operator's operands, so an expression
// may roll only once, or inside braces.
class Dice {
 public:
  explicit Dice(std::uint64_t seed, bool hazards = true) : state_(seed), hazards_(hazards) {}

  // SplitMix64.
  std::uint32_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return static_cast<std::uint32_t>((z ^ z >> 31) >> 32);
  }

  int below(std::size_t count) { return static_cast<int>(bits() % count); }
  int between(int least, int most) { return least + below(most - least + 1); }
  float real(float least, float most) {
    return least + (most - least) * (static_cast<float>(bits() >> 8) * 0x1p-24F);
  }
  bool chance(int percent) { return below(100) < percent; }
  // A chance of something that GPUs do not agree on.
  bool hazard(int percent) { return chance(percent) && hazards_; }
  bool hazards() const { return hazards_; }

  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class T>
  const T& oneOf(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }

  // A value from the edges of binary32.
  float extreme() {
    using Limits = std::numeric_limits<float>;
    const float magnitude = oneOf({0.0F, Limits::denorm_min(), 1e-40F, Limits::min(), 1e-20F, 0x1p24F,
                                   0x1p31F, 1e20F, Limits::max(), Limits::infinity(), Limits::quiet_NaN()});
    return chance(50) ? magnitude : -magnitude;
  }

 private:
  std::uint64_t state_;
  bool hazards_;
};

}  // namespace s3dref::conform
