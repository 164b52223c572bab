#pragma once

#include <bitset>
#include <utility>

#include "oracle/range/pass.h"
#include "oracle/range/simd/tiles/alternatives.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

inline constexpr int kQuadsAcrossTile = kTileSide / 2;
inline constexpr int kQuadsInTile = kQuadsAcrossTile * kQuadsAcrossTile;

// Some samples of a quad: a bit for each, in its pixel's lane.
using SampleSet = QuadWords;

S3DREF_INLINE Quad::Mask hasAny(SampleSet samples) { return !(samples == 0); }
S3DREF_INLINE Quad::Mask has(SampleSet samples, int sample) { return hasAny(samples & (1U << sample)); }
S3DREF_INLINE SampleSet without(SampleSet samples, SampleSet others) { return samples ^ (samples & others); }
S3DREF_INLINE SampleSet onlyIn(Quad::Mask pixels, SampleSet samples) { return choose(pixels, samples, 0); }

// A colour is the same all over its pixel.
S3DREF_INLINE Colours<Quad> atSample(const Colours<Quad>& colours, const std::array<double, 2>& /*offset*/) {
  return colours;
}

// A Value holds one sample of each of a quad's pixels. A quad whose samples follow from one Value, as most
// do, keeps only that.
template <class Value>
class SampleTile final : public raster::Contents {
 public:
  explicit SampleTile(const Pass& pass)
      : offsets_(pass.offsets), budget_(pass.budget), values_(kQuadsInTile) {}
  SampleTile(const SampleTile&) = delete;
  SampleTile& operator=(const SampleTile&) = delete;
  ~SampleTile() override { budget_->giveBack(taken_); }

  // Counts it against the limit on memory.
  void keep() {
    values_.shrink_to_fit();
    std::size_t bytes = sizeof *this + values_.size() * sizeof(Value);
    for (const auto& fork : forks_) bytes += fork.second.bytes();
    budget_->giveBack(std::exchange(taken_, 0));
    budget_->take(bytes);
    taken_ = bytes;
  }

  bool hasDetail() const { return isSplit_.any() || !forks_.empty(); }
  S3DREF_INLINE bool isForked(int quad) const { return !forks_.empty() && anyOf(hasAny(forkedIn(quad))); }
  S3DREF_INLINE bool isShared(int quad) const { return !isSplit_[quad] && !isForked(quad); }
  S3DREF_INLINE Value& shared(int quad) { return values_[quad]; }
  // It must not be forked.
  S3DREF_INLINE void join(int quad) { isSplit_.reset(quad); }
  // One value, unless it is split. A forked sample has what its alternatives merge to.
  S3DREF_INLINE std::span<const Value> at(int quad) const {
    return isSplit_[quad] ? std::span<const Value>(&values_[first_[quad]], offsets_.size())
                          : std::span<const Value>(&values_[quad], 1);
  }

  // Calls `change(value, sample, pixels)`, which must leave the other pixels alone.
  template <class Change>
  S3DREF_INLINE void update(int quad, SampleSet samples, const Change& change) {
    Value* values = split(quad);
    const SampleSet forked = forks_.empty() ? SampleSet(0) : forkedIn(quad) & samples;
    const std::array<std::uint32_t, 4> plain = lanesOf(samples ^ forked);
    for (std::uint32_t left = plain[0] | plain[1] | plain[2] | plain[3]; left != 0; left &= left - 1) {
      const int sample = std::countr_zero(left);
      change(values[sample], sample, has(samples ^ forked, sample));
    }
    for (int pixel = 0; pixel < 4 && anyOf(hasAny(forked)); ++pixel) {
      for (std::uint32_t left = lanesOf(forked)[pixel]; left != 0; left &= left - 1)
        updateWhere(quad, pixel, std::countr_zero(left), {}, change);
    }
  }

  // The same for all the samples of some pixels, if the change treats them alike.
  template <class Change>
  S3DREF_INLINE void updateAlike(int quad, SampleSet samples, const Change& change) {
    if (isShared(quad)) return change(shared(quad), 0, hasAny(samples));
    update(quad, samples, change);
  }

  // The same for one sample, if it lies on those sides.
  template <class Change>
  void updateWhere(int quad, int pixel, int sample, std::span<const EdgeSide> sides, const Change& change) {
    Value& value = split(quad)[sample];
    const Quad::Mask own = pixelsIn(1U << pixel);
    std::uint32_t& forked = forked_[4 * quad + pixel];
    if (sides.empty() && (forked >> sample & 1) == 0) return change(value, sample, own);
    const auto fork = forks_.try_emplace((4 * quad + pixel) * 32 + sample, value).first;
    fork->second.where(sides, [&](Value& one) S3DREF_INLINE_LAMBDA { change(one, sample, own); });
    value = choose(own, fork->second.merged(), value);
    forked |= 1U << sample;
    if (!fork->second.isSingle()) return;
    forked ^= 1U << sample;
    forks_.erase(fork);
  }

 private:
  S3DREF_INLINE SampleSet forkedIn(int quad) const {
    return SampleSet::load(&forked_[std::size_t{4} * quad]);
  }

  Value* split(int quad) {
    if (offsets_.size() == 1) return &values_[quad];
    if (first_[quad] == 0) {
      first_[quad] = static_cast<std::uint16_t>(values_.size());
      values_.resize(values_.size() + offsets_.size());
    }
    Value* values = &values_[first_[quad]];
    for (std::size_t i = 0; i < offsets_.size() && !isSplit_[quad]; ++i)
      values[i] = atSample(values_[quad], offsets_[i]);
    isSplit_.set(quad);
    return values;
  }

  std::vector<std::array<double, 2>> offsets_;
  std::shared_ptr<MemoryBudget> budget_;
  std::size_t taken_ = 0;
  std::vector<Value> values_;  // one for each quad, and then the samples of those that have been split
  std::array<std::uint16_t, kQuadsInTile> first_{};
  std::bitset<kQuadsInTile> isSplit_;
  std::map<int, Alternatives<Value>> forks_;
  std::array<std::uint32_t, std::size_t{4} * kQuadsInTile> forked_{};  // by pixel
};

S3DREF_END_LANE_CODE
