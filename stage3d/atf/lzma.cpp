#include "stage3d/atf/lzma.h"

#include <algorithm>
#include <array>

namespace s3dref::stage3d::atf {
namespace {

// The chance, out of 2048, that the next bit in some context is 0.
struct Chance {
  std::uint16_t ofZero = 1024;
};

template <std::size_t count>
using Chances = std::array<Chance, count>;

class RangeDecoder {
 public:
  explicit RangeDecoder(Bytes input) : input_(input) {
    for (int i = 0; i < 5; ++i) shiftIn();
  }

  bool ranOut() const { return position_ > input_.size(); }

  unsigned bit(Chance& chance) { return bitAsMask(chance, chance.ofZero) & 1; }

  // The rest of a byte, from a node of its tree. Both chances that may follow are loaded while a bit is read.
  unsigned byte(Chances<256>& tree, unsigned node) {
    for (std::uint32_t ofZero = tree[node % 256].ofZero; node < 256;) {
      const std::uint32_t afterZero = tree[2 * node % 256].ofZero;
      const std::uint32_t afterOne = tree[2 * node % 256 + 1].ofZero;
      const std::uint32_t ifOne = bitAsMask(tree[node], ofZero);
      ofZero = afterZero ^ ((afterZero ^ afterOne) & ifOne);
      node = 2 * node - ifOne;
    }
    return node - 256;
  }

  // Bits that are as likely 0 as 1, highest first.
  std::uint32_t evenBits(unsigned count) {
    std::uint32_t value = 0;
    for (unsigned i = 0; i < count; ++i) {
      range_ >>= 1;
      const bool one = code_ >= range_;
      if (one) code_ -= range_;
      value = value << 1 | (one ? 1 : 0);
      refill();
    }
    return value;
  }

  // Each bit, highest first, in the context of those before it.
  unsigned tree(std::span<Chance> chances, unsigned count) {
    unsigned node = 1;
    for (unsigned i = 0; i < count; ++i) node = node << 1 | bit(chances[node]);
    return node - (1U << count);
  }

  unsigned reversedTree(std::span<Chance> chances, unsigned count) {
    const unsigned bits = tree(chances, count);
    unsigned value = 0;
    for (unsigned i = 0; i < count; ++i) value = value << 1 | (bits >> i & 1);
    return value;
  }

 private:
  // With no branch, as the bits of block indices cannot be foreseen.
  [[gnu::always_inline]] std::uint32_t bitAsMask(Chance& chance, std::uint32_t ofZero) {
    const std::uint32_t split = (range_ >> 11) * ofZero;
    const auto ifOne = static_cast<std::uint32_t>((std::uint64_t{split} - code_ - 1) >> 32);
    range_ = split + ((range_ - 2 * split) & ifOne);
    code_ -= split & ifOne;
    chance.ofZero =
        static_cast<std::uint16_t>(ofZero - (ofZero >> 5 & ifOne) + ((2048 - ofZero) >> 5 & ~ifOne));
    refill();
    return ifOne;
  }

  void shiftIn() {
    code_ = code_ << 8 | (position_ < input_.size() ? input_[position_] : 0);
    ++position_;
  }

  void refill() {
    if (range_ >= 1U << 24) return;
    range_ <<= 8;
    shiftIn();
  }

  Bytes input_;
  std::size_t position_ = 0;
  std::uint32_t range_ = 0xFFFFFFFF;
  std::uint32_t code_ = 0;
};

constexpr int kLzmaStates = 12;      // each stands for the kinds of the last few steps
constexpr int kStateAfterMatch = 7;  // and all above it
constexpr int kLzmaPhases = 16;      // positions modulo 2^pb

struct LengthModel {
  Chance isLong, isVeryLong;
  std::array<Chances<8>, kLzmaPhases> shortLengths, longLengths;
  Chances<256> veryLongLengths;

  unsigned read(RangeDecoder& input, std::size_t phase) {
    if (input.bit(isLong) == 0) return 2 + input.tree(shortLengths[phase], 3);
    if (input.bit(isVeryLong) == 0) return 10 + input.tree(longLengths[phase], 3);
    return 18 + input.tree(veryLongLengths, 8);
  }
};

class LzmaDecoder {
 public:
  LzmaDecoder(unsigned settings, Bytes input)
      : lc_(settings % 9),
        lp_(settings / 9 % 5),
        pb_(settings / 45),
        input_(input),
        literals_(1U << (lc_ + lp_)) {}

  std::optional<std::vector<std::uint8_t>> decode(std::size_t size, bool mayEndEarly) {
    output_.reserve(size);
    while (output_.size() < size && !input_.ranOut()) {
      const std::size_t phase = output_.size() & ((1U << pb_) - 1);
      if (input_.bit(isMatch_[state_][phase]) == 0) {
        readLiteral();
        continue;
      }
      const std::size_t length = input_.bit(isRepeat_[state_]) == 0 ? readMatch(phase) : readRepeat(phase);
      if (mayEndEarly && distances_[0] == ~std::uint32_t{0}) break;
      if (distances_[0] >= output_.size()) return std::nullopt;
      for (std::size_t i = 0; i < length && output_.size() < size; ++i) output_.push_back(matchedByte());
    }
    if (input_.ranOut()) return std::nullopt;
    return std::move(output_);
  }

 private:
  std::uint8_t matchedByte() const { return output_[output_.size() - 1 - distances_[0]]; }

  // Right after a match, the byte that would have continued it is a context until a bit differs.
  void readLiteral() {
    const unsigned previous = output_.empty() ? 0 : output_.back();
    auto& trees = literals_[(output_.size() & ((1U << lp_) - 1)) << lc_ | previous >> (8 - lc_)];
    bool matching = state_ >= kStateAfterMatch;
    const unsigned expected = matching ? matchedByte() : 0;
    unsigned node = 1;
    for (int place = 7; matching && place >= 0; --place) {
      const unsigned expectedBit = expected >> place & 1;
      const unsigned bit = input_.bit(trees[1 + expectedBit][node]);
      matching = bit == expectedBit;
      node = node << 1 | bit;
    }
    output_.push_back(static_cast<std::uint8_t>(input_.byte(trees[0], node)));
    state_ = std::max(0, state_ - (state_ < 10 ? 3 : 6));
  }

  unsigned readMatch(std::size_t phase) {
    const unsigned length = matchLengths_.read(input_, phase);
    distances_ = {readDistance(length), distances_[0], distances_[1], distances_[2]};
    state_ = state_ < kStateAfterMatch ? 7 : 10;
    return length;
  }

  // A match at one of the last four distances.
  unsigned readRepeat(std::size_t phase) {
    int age = 0;
    while (age < 3 && input_.bit(isOlder_[state_][age]) != 0) ++age;
    std::rotate(distances_.begin(), distances_.begin() + age, distances_.begin() + age + 1);
    if (age == 0 && input_.bit(isLongRepeat_[state_][phase]) == 0) {
      state_ = state_ < kStateAfterMatch ? 9 : 11;
      return 1;
    }
    state_ = state_ < kStateAfterMatch ? 8 : 11;
    return repeatLengths_.read(input_, phase);
  }

  std::uint32_t readDistance(unsigned length) {
    const unsigned slot = input_.tree(slots_[std::min(length - 2, 3U)], 6);
    if (slot < 4) return slot;
    const unsigned extraBits = slot / 2 - 1;
    const std::uint32_t base = (2 + slot % 2) << extraBits;
    if (slot < nearDistances_.size()) return base + input_.reversedTree(nearDistances_[slot], extraBits);
    const std::uint32_t high = input_.evenBits(extraBits - 4) << 4;
    return base + high + input_.reversedTree(farDistances_, 4);
  }

  unsigned lc_, lp_, pb_;  // bits of context from the previous byte, a literal's position and a step's
  RangeDecoder input_;
  std::vector<std::uint8_t> output_;
  int state_ = 0;
  std::array<std::uint32_t, 4> distances_{};  // the latest first; 0 is the previous byte

  std::vector<std::array<Chances<256>, 3>> literals_;
  std::array<Chances<kLzmaPhases>, kLzmaStates> isMatch_, isLongRepeat_;
  Chances<kLzmaStates> isRepeat_;
  std::array<Chances<3>, kLzmaStates> isOlder_;
  LengthModel matchLengths_, repeatLengths_;
  std::array<Chances<64>, 4> slots_;
  std::array<Chances<32>, 14> nearDistances_;
  Chances<16> farDistances_;
};

}  // namespace

std::optional<std::vector<std::uint8_t>> decodeLzma(Bytes stream, std::size_t size, bool mayEndEarly) {
  // The dictionary size in bytes 1 to 4 does not matter, as the whole output is kept.
  if (stream.size() < 10 || stream[0] >= 9 * 5 * 5 || stream[5] != 0) return std::nullopt;
  return LzmaDecoder(stream[0], stream.subspan(5)).decode(size, mayEndEarly);
}

}  // namespace s3dref::stage3d::atf
