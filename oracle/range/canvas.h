#pragma once

#include <span>

#include "oracle/range/shading/storage.h"
#include "oracle/range/values/alternatives.h"
#include "oracle/range/values/blending.h"
#include "rasterizer/rules/coverage.h"

namespace s3dref::oracle::range {

// The samples of the target that is being drawn to. A multisampled one has each twice: at the standard
// position, and at its mirror image. Different rows may be changed from different threads.
class Canvas {
 public:
  // `target.samples` is the count that the GPU uses.
  explicit Canvas(raster::Target target);

  static std::uint64_t bytesFor(const raster::Target& target);

  const raster::Target& target() const { return target_; }
  // In pixels, from the pixel's centre.
  std::span<const std::array<double, 2>> sampleOffsets() const { return offsets_; }

  template <class Change>
  void update(int x, int y, int sample, std::span<const EdgeSide> sides, const Change& change) {
    const int inRow = x * static_cast<int>(offsets_.size()) + sample;
    const std::size_t index = static_cast<std::size_t>(y) * rowLength_ + inRow;
    if (sides.empty() && isSplit_[index] == 0) {
      Sample contents = load(index);
      change(contents);
      return store(index, contents);
    }
    const auto entry = split_[y].try_emplace(inRow, load(index)).first;
    entry->second.where(sides, change);
    isSplit_[index] = entry->second.isSingle() ? 0 : 1;
    if (isSplit_[index] != 0) return;
    store(index, entry->second.merged());
    split_[y].erase(entry);
  }

  PixelNote& noteAt(int x, int y) { return (*notes_)[static_cast<std::size_t>(y) * target_.width() + x]; }

  void clear(const raster::Clear& values, const Allowances& allowed);
  // Brings the textures up to date.
  void resolve();

 private:
  Sample load(std::size_t index) const {
    Sample sample;
    for (std::size_t slot = 0; slot < colours_.size(); ++slot)
      sample.colours[slot] = (*colours_[slot])[index];
    if (depthStencil_ != nullptr) sample.depthStencil = (*depthStencil_)[index];
    return sample;
  }
  void store(std::size_t index, const Sample& sample) {
    for (std::size_t slot = 0; slot < colours_.size(); ++slot)
      (*colours_[slot])[index] = sample.colours[slot];
    if (depthStencil_ != nullptr) (*depthStencil_)[index] = sample.depthStencil;
  }
  std::vector<ColourRange>& samplesOf(const raster::Attachment& attachment) const;
  void storeAlternatives();

  raster::Target target_;
  std::vector<std::array<double, 2>> offsets_;
  std::size_t rowLength_;
  std::vector<std::vector<ColourRange>*> colours_;  // by slot
  std::vector<DepthStencilRange>* depthStencil_ = nullptr;
  std::vector<PixelNote>* notes_;
  std::vector<std::uint8_t> isSplit_;
  std::vector<std::map<int, Alternatives>> split_;  // by row, and place in it
};

}  // namespace s3dref::oracle::range
