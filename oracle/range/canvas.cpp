#include "oracle/range/canvas.h"

#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {

Canvas::Canvas(raster::Target target)
    : target_(std::move(target)),
      notes_(&rangesOf(target_.colours.front().texture).notes),
      split_(target_.height()) {
  for (int mirror = 0; mirror < std::min(target_.samples, 2); ++mirror) {
    for (const raster::SamplePosition position : raster::samplePattern(target_.samples)) {
      offsets_.push_back({(position.x - 8) / 16.0, (mirror == 0 ? position.y - 8 : 8 - position.y) / 16.0});
    }
  }
  rowLength_ = target_.width() * offsets_.size();
  isSplit_.resize(rowLength_ * target_.height());
  notes_->resize(static_cast<std::size_t>(target_.width()) * target_.height());
  for (const raster::Attachment& attachment : target_.colours) colours_.push_back(&samplesOf(attachment));
  if (target_.hasDepthStencil) {
    depthStencil_ = &rangesOf(target_.colours.front().texture).depthStencil[target_.samples];
    depthStencil_->resize(isSplit_.size());
  }
}

std::uint64_t Canvas::bytesFor(const raster::Target& target) {
  const std::uint64_t perSample = target.colours.size() * sizeof(ColourRange) +
                                  (target.hasDepthStencil ? sizeof(DepthStencilRange) : 0) + 1;
  return perSample * target.width() * target.height() * (target.samples > 1 ? 2 * target.samples : 1);
}

// Each starts as its pixel's colour.
std::vector<ColourRange>& Canvas::samplesOf(const raster::Attachment& attachment) const {
  RangeTexture& texture = rangesOf(attachment.texture);
  std::vector<ColourRange>& samples = texture.samples[attachment.face];
  if (samples.size() == isSplit_.size()) return samples;
  const auto [low, high] = texture.renderInto(attachment.face);
  const raster::TexelFormat format = texture.low().format();
  samples.clear();
  samples.reserve(isSplit_.size());
  for (std::size_t pixel = 0; pixel < notes_->size(); ++pixel) {
    samples.insert(samples.end(), offsets_.size(),
                   rangeOfTexels(texture.isHalf(), raster::loadTexel(format, low, pixel),
                                 raster::loadTexel(format, high, pixel)));
  }
  return samples;
}

void Canvas::clear(const raster::Clear& values, const Allowances& allowed) {
  const ColourRange colour = clearedColour(values.colour.value_or(std::array<double, 4>()), target_.format(),
                                           allowed.colourTolerance);
  const DepthRange depth = depthRangeOf(values.depth.value_or(0), allowed.depthError, 0);
  const auto clearTests = [&](DepthStencilRange& stored) {
    if (values.depth) stored.depth = depth;
    if (values.stencil) stored.stencil = StencilSet(*values.stencil);
  };

  if (values.colour) {
    for (std::vector<ColourRange>* samples : colours_) std::fill(samples->begin(), samples->end(), colour);
    std::fill(notes_->begin(), notes_->end(), PixelNote());
  }
  if (depthStencil_ != nullptr) std::for_each(depthStencil_->begin(), depthStencil_->end(), clearTests);
  for (int y = 0; y < target_.height(); ++y) {
    for (auto entry = split_[y].begin(); entry != split_[y].end();) {
      const int inRow = (entry++)->first;
      const int count = static_cast<int>(offsets_.size());
      update(inRow / count, y, inRow % count, {}, [&](Sample& sample) {
        if (values.colour) std::fill_n(sample.colours.begin(), colours_.size(), colour);
        clearTests(sample.depthStencil);
      });
    }
  }
}

void Canvas::storeAlternatives() {
  for (std::size_t y = 0; y < split_.size(); ++y) {
    for (const auto& [inRow, alternatives] : split_[y]) store(y * rowLength_ + inRow, alternatives.merged());
  }
}

void Canvas::resolve() {
  storeAlternatives();
  const std::size_t count = target_.samples;
  for (std::size_t slot = 0; slot < colours_.size(); ++slot) {
    RangeTexture& texture = rangesOf(target_.colours[slot].texture);
    const bool half = texture.isHalf();
    const auto [low, high] = texture.renderInto(target_.colours[slot].face);
    for (std::size_t pixel = 0; pixel < notes_->size(); ++pixel) {
      const auto samples = std::span(*colours_[slot]).subspan(pixel * offsets_.size(), offsets_.size());
      ColourRange colour = samples.front();
      if (count > 1) {
        colour = hull(resolvedColour(half, samples.first(count)), resolvedColour(half, samples.last(count)));
        colour = perhapsNarrowed(target_.format(), colour);
      }
      raster::storeTexel(texture.low().format(), low, pixel, texelOf(half, colour.lo));
      raster::storeTexel(texture.low().format(), high, pixel, texelOf(half, colour.hi));
    }
  }
}

}  // namespace s3dref::oracle::range
