#include "tests/legal_gpu/gpu/output.h"

#include <algorithm>
#include <cmath>

namespace s3dref::test::legal {
namespace {

double saturated(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

bool holds(CompareMode mode, double incoming, double stored) {
  const int bit = (incoming >= stored ? 1 : 0) + (incoming > stored ? 1 : 0);
  return (static_cast<int>(mode) >> bit & 1) != 0;
}

bool passTests(const raster::DepthStencilState& state, bool front, double depth, DepthStencil& stored) {
  const raster::StencilFace& face = front ? state.front : state.back;
  const int old = stored.stencil;
  const bool stencilPasses = holds(face.compare, state.reference & state.readMask, old & state.readMask);
  const bool bothPass = stencilPasses && holds(state.depthCompare, depth, stored.depth);
  const StencilAction onFail = stencilPasses ? face.onDepthFail : face.onDepthPassStencilFail;
  const std::array<int, 8> byAction = {
      old, 0, state.reference, ~old, std::min(old + 1, 255), std::max(old - 1, 0), old + 1, old - 1};
  const int next = byAction[static_cast<int>(bothPass ? face.onBothPass : onFail)];
  stored.stencil = (next & state.writeMask) | (old & ~state.writeMask);
  if (bothPass && state.depthMask) stored.depth = depth;
  return bothPass;
}

double weightOf(BlendFactor factor, int c, const Vector& source, const Colour& stored) {
  const std::array<double, 10> byFactor = {0,
                                           1,
                                           source[c],
                                           source[3],
                                           stored[c],
                                           stored[3],
                                           1 - source[c],
                                           1 - source[3],
                                           1.0 - stored[c],
                                           1.0 - stored[3]};
  return byFactor[static_cast<int>(factor)];
}

}  // namespace

Output::Output(const Liberties& gpu, const raster::Target& target)
    : gpu_(gpu), first_(imageOf(target.colours.front().texture)) {
  for (std::size_t slot = 0; slot < target.colours.size(); ++slot) {
    const auto& [texture, face] = target.colours[slot];
    slots_.push_back(target.isOverridden(slot) ? nullptr
                                               : &imageOf(texture).samplesOf(gpu, face, target.samples));
  }
  if (!target.hasDepthStencil) return;
  tests_ = &imageOf(target.colours.front().texture).depthStencil[target.samples];
  tests_->resize(slots_.back()->size());
}

void Output::clear(const raster::Clear& values) {
  for (std::vector<Colour>* samples : slots_) {
    if (samples != nullptr && values.colour)
      std::ranges::fill(*samples, first_.stored(gpu_, *values.colour, gpu_.colourLean));
  }
  if (tests_ == nullptr) return;
  const double depth = storedDepth(values.depth.value_or(0));
  for (DepthStencil& stored : *tests_) {
    if (values.depth) stored.depth = depth;
    if (values.stencil) stored.stencil = *values.stencil;
  }
}

void Output::merge(const raster::Draw& draw, std::size_t sample, bool front, double depth,
                   std::span<const Vector> colours) {
  if (tests_ != nullptr && !passTests(draw.depthStencil, front, storedDepth(depth), (*tests_)[sample]))
    return;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot] == nullptr) continue;
    Colour& stored = (*slots_[slot])[sample];
    const Colour colour = blended(draw.blend, colours[slot], stored);
    for (int c = 0; c < 4; ++c) stored[c] = (draw.blend.colourMask >> c & 1) != 0 ? colour[c] : stored[c];
  }
}

double Output::storedDepth(double depth) const {
  const double value = Format().round(saturated(depth), gpu_.rounding);
  return gpu_.depthBits == 0 ? value : snapped(value, (1 << gpu_.depthBits) - 1, gpu_.colourLean);
}

Colour Output::blended(const raster::BlendState& state, Vector source, const Colour& stored) const {
  if (state.source == BlendFactor::one && state.destination == BlendFactor::zero)
    return first_.stored(gpu_, source, gpu_.colourLean);
  const bool half = first_.shape().format == raster::TexelFormat::rgbaHalf;
  const auto coarse = [&](double value) {
    if (!gpu_.blendsInLevels) return value;
    return half ? kHalf.round(value, gpu_.rounding) : snapped(value, 255, 0);
  };
  for (double& channel : source) channel = coarse(half ? channel : saturated(channel));
  Vector sum;
  for (int c = 0; c < 4; ++c) {
    sum[c] = coarse(source[c] * weightOf(state.source, c, source, stored)) +
             coarse(stored[c] * weightOf(state.destination, c, source, stored));
  }
  return first_.stored(gpu_, sum, gpu_.colourLean);
}

}  // namespace s3dref::test::legal
