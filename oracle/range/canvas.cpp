#include "oracle/range/canvas.h"

#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {

int Canvas::Cursor::open(int x, int y, bool alike) {
  y_ = y;
  pixel_ = static_cast<std::size_t>(y) * canvas_.target_.width() + x;
  const DepthStencilGrid* tests = canvas_.depthStencil_;
  const bool oneForAll =
      alike && canvas_.isSplit_[pixel_] == 0 &&
      (tests == nullptr || (tests->ends.isShared(pixel_) && tests->rest.isShared(pixel_))) &&
      std::ranges::all_of(canvas_.colours_, [&](const auto* grid) { return grid->isShared(pixel_); });
  count_ = oneForAll ? 1 : canvas_.offsets_.size();

  const auto of = [](const auto& values, std::size_t i) { return values[values.size() == 1 ? 0 : i]; };
  for (std::size_t slot = 0; slot < canvas_.colours_.size(); ++slot) {
    const auto colours = canvas_.colours_[slot]->at(pixel_);
    for (std::size_t i = 0; i < count_; ++i) samples_[i].colours[slot] = of(colours, i);
  }
  if (tests != nullptr) {
    const auto ends = tests->ends.at(pixel_);
    const auto rest = tests->rest.at(pixel_);
    for (std::size_t i = 0; i < count_; ++i) {
      samples_[i].depthStencil = {{of(ends, i).first, of(ends, i).second, of(rest, i).first},
                                  of(rest, i).second};
    }
  }
  return static_cast<int>(count_);
}

void Canvas::Cursor::close() {
  for (std::size_t slot = 0; slot < canvas_.colours_.size(); ++slot)
    canvas_.colours_[slot]->set(pixel_, count_, [&](std::size_t i) { return samples_[i].colours[slot]; });
  if (canvas_.depthStencil_ == nullptr) return;
  canvas_.depthStencil_->ends.set(pixel_, count_, [&](std::size_t i) {
    return std::pair(samples_[i].depthStencil.depth.lo, samples_[i].depthStencil.depth.hi);
  });
  canvas_.depthStencil_->rest.set(pixel_, count_, [&](std::size_t i) {
    return std::pair(samples_[i].depthStencil.depth.identity, samples_[i].depthStencil.stencil);
  });
}

Canvas::Canvas(raster::Target target, const Allowances& allowed, const std::shared_ptr<MemoryBudget>& budget)
    : target_(std::move(target)),
      notes_(&rangesOf(target_.colours.front().texture).notes),
      split_(target_.height()) {
  const int placed = allowed.samplesMayLieAnywhere ? 1 : target_.samples;
  for (int mirror = 0; mirror < std::min(placed, 2); ++mirror) {
    for (const raster::SamplePosition position : raster::samplePattern(placed)) {
      offsets_.push_back({(position.x - 8) / 16.0, (mirror == 0 ? position.y - 8 : 8 - position.y) / 16.0});
    }
  }
  if (target_.hasDepthStencil) {
    auto& byCount = rangesOf(target_.colours.front().texture).depthStencil;
    depthStencil_ =
        &byCount.try_emplace(target_.samples, pixelCount(), offsets_.size(), budget).first->second;
  }
  for (const raster::Attachment& attachment : target_.colours)
    colours_.push_back(&samplesOf(attachment, budget));
  isSplit_.resize(pixelCount());
  notes_->resize(pixelCount());
}

// Each starts as its pixel's colour.
SampleGrid<ColourRange>& Canvas::samplesOf(const raster::Attachment& attachment,
                                           const std::shared_ptr<MemoryBudget>& budget) const {
  RangeTexture& texture = rangesOf(attachment.texture);
  std::optional<SampleGrid<ColourRange>>& kept = texture.samples[attachment.face];
  if (kept && kept->samples() == offsets_.size()) return *kept;
  SampleGrid<ColourRange>& samples = kept.emplace(pixelCount(), offsets_.size(), budget);
  const auto [low, high] = texture.renderInto(attachment.face);
  const raster::TexelFormat format = texture.low().format();
  for (std::size_t pixel = 0; pixel < pixelCount(); ++pixel) {
    samples.set(pixel, rangeOfTexels(texture.isHalf(), raster::loadTexel(format, low, pixel),
                                     raster::loadTexel(format, high, pixel)));
  }
  return samples;
}

void Canvas::clear(const raster::Clear& values, const Allowances& allowed) {
  const ColourRange colour = clearedColour(values.colour.value_or(std::array<double, 4>()), target_.format(),
                                           allowed.colourTolerance);
  const DepthRange depth = depthRangeOf(values.depth.value_or(0), allowed.depthError, 0);
  if (values.colour) {
    for (SampleGrid<ColourRange>* samples : colours_) samples->fill(colour);
    std::fill(notes_->begin(), notes_->end(), PixelNote());
  }
  const bool testsAreDone =
      depthStencil_ == nullptr || values.depth.has_value() == values.stencil.has_value();
  if (depthStencil_ != nullptr && values.depth && values.stencil) {
    depthStencil_->ends.fill({depth.lo, depth.hi});
    depthStencil_->rest.fill({depth.identity, StencilSet(*values.stencil)});
  }

  Cursor cursor(*this);
  std::size_t pixel = 0;
  for (int y = 0; y < target_.height(); ++y) {
    for (int x = 0; x < target_.width(); ++x, ++pixel) {
      if (testsAreDone && isSplit_[pixel] == 0) continue;
      const int count = cursor.open(x, y, true);
      for (int i = 0; i < count; ++i) {
        cursor.update(i, {}, [&](Sample& sample) {
          if (values.colour) std::fill_n(sample.colours.begin(), colours_.size(), colour);
          if (values.depth) sample.depthStencil.depth = depth;
          if (values.stencil) sample.depthStencil.stencil = StencilSet(*values.stencil);
        });
      }
      cursor.close();
    }
  }
}

void Canvas::resolve() {
  const std::size_t count = target_.samples;
  for (std::size_t slot = 0; slot < colours_.size(); ++slot) {
    RangeTexture& texture = rangesOf(target_.colours[slot].texture);
    const bool half = texture.isHalf();
    const auto [low, high] = texture.renderInto(target_.colours[slot].face);
    for (std::size_t pixel = 0; pixel < notes_->size(); ++pixel) {
      const std::span<const ColourRange> samples = colours_[slot]->at(pixel);
      ColourRange colour = samples.front();
      if (samples.size() > 1)
        colour = hull(resolvedColour(half, samples.first(count)), resolvedColour(half, samples.last(count)));
      if (count > 1) colour = perhapsNarrowed(target_.format(), colour);
      raster::storeTexel(texture.low().format(), low, pixel, texelOf(half, colour.lo));
      raster::storeTexel(texture.low().format(), high, pixel, texelOf(half, colour.hi));
    }
  }
}

}  // namespace s3dref::oracle::range
