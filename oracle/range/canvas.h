#pragma once

#include <span>

#include "oracle/range/shading/storage.h"
#include "oracle/range/values/alternatives.h"
#include "oracle/range/values/blending.h"
#include "rasterizer/rules/coverage.h"

namespace s3dref::oracle::range {

inline constexpr std::size_t kMostSamples = std::size_t{2} * raster::kMaxSamples;

// The samples of the target that is being drawn to. A multisampled one has each twice: at the standard
// position, and at its mirror image. If they may lie anywhere, one stands for any point of the pixel.
// Different rows may be changed from different threads.
class Canvas {
 public:
  // Changes the samples of one pixel after another. Each thread has its own.
  class Cursor {
   public:
    explicit Cursor(Canvas& canvas) : canvas_(canvas) {}

    // Gives the number of samples to update. `alike`: each would get the same change, so if they are equal
    // the first stands for all.
    int open(int x, int y, bool alike);
    template <class Change>
    void update(int sample, std::span<const EdgeSide> sides, const Change& change);
    void close();

   private:
    Canvas& canvas_;
    int y_ = 0;
    std::size_t pixel_ = 0;
    std::size_t count_ = 0;
    std::array<Sample, kMostSamples> samples_;
  };

  // `target.samples` is the count that the GPU uses.
  Canvas(raster::Target target, const Allowances& allowed, const std::shared_ptr<MemoryBudget>& budget);

  const raster::Target& target() const { return target_; }
  // In pixels, from the pixel's centre.
  std::span<const std::array<double, 2>> sampleOffsets() const { return offsets_; }
  // How far a sample may be from there.
  double sampleReach() const { return std::ssize(offsets_) < target_.samples ? 0.5 : 0; }

  PixelNote& noteAt(int x, int y) { return (*notes_)[static_cast<std::size_t>(y) * target_.width() + x]; }

  void clear(const raster::Clear& values, const Allowances& allowed);
  // Brings the textures up to date.
  void resolve();

 private:
  std::size_t pixelCount() const { return static_cast<std::size_t>(target_.width()) * target_.height(); }
  SampleGrid<ColourRange>& samplesOf(const raster::Attachment& attachment,
                                     const std::shared_ptr<MemoryBudget>& budget) const;

  raster::Target target_;
  std::vector<std::array<double, 2>> offsets_;
  std::vector<SampleGrid<ColourRange>*> colours_;  // by slot
  DepthStencilGrid* depthStencil_ = nullptr;
  std::vector<PixelNote>* notes_;
  // The grids hold what these merge to.
  std::vector<std::map<std::size_t, Alternatives>> split_;  // by row, and index among all samples
  std::vector<std::uint32_t> isSplit_;                      // by pixel, with a bit for each sample
};

template <class Change>
void Canvas::Cursor::update(int sample, std::span<const EdgeSide> sides, const Change& change) {
  std::uint32_t& isSplit = canvas_.isSplit_[pixel_];
  const std::uint32_t bit = 1U << sample;
  if (sides.empty() && (isSplit & bit) == 0) return change(samples_[sample]);
  auto& row = canvas_.split_[y_];
  const auto entry = row.try_emplace(pixel_ * kMostSamples + sample, samples_[sample]).first;
  entry->second.where(sides, change);
  samples_[sample] = entry->second.merged();
  isSplit |= bit;
  if (!entry->second.isSingle()) return;
  isSplit &= ~bit;
  row.erase(entry);
}

}  // namespace s3dref::oracle::range
