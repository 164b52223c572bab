// Context3D: the back buffer, from configuring and clearing it to presenting and reading it.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "agal_vm/float_mode.h"
#include "rasterizer/argb.h"
#include "stage3d/state/bitmaps.h"
#include "stage3d/state/context_state.h"
#include "stage3d/state/errors.h"

namespace s3dref {
namespace stage3d {
namespace {

void checkBackBufferSize(ContextState& context, int width, int height) {
  const auto checkSide = [&](int number, int side, int maxSide) {
    if (side >= kMinBackBufferSide && side <= maxSide) return;
    context.targets.swapChain.reset();  // as in AIR, a refused size costs the old buffer too
    context.report(calls::ConfigureBackBuffer{width, height, 0}, nullptr, number);
    throw flashError(number, fmt::format("it is {}", side), {kMinBackBufferSide, maxSide});
  };
  checkSide(3780, width, context.maxBackBufferWidth);
  checkSide(3781, height, context.maxBackBufferHeight);
}

// NaN becomes 0.
double unitClamped(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

BitmapData readColour(ContextState& context, const raster::Target& target) {
  return bitmapFrom(context.engine().read(target.colours.front().texture, 0, 0));
}

// Where drawToBitmapData reads and writes, cut to the back buffer and the bitmap.
struct BitmapCopy {
  raster::PixelRect source;
  int x = 0;
  int y = 0;
};

BitmapCopy planCopy(const raster::Target& back, const BitmapData& bitmap,
                    const std::optional<Rectangle>& srcRect, const std::optional<Point>& destPoint) {
  const Rectangle from = srcRect.value_or(Rectangle{0, 0, 1.0 * bitmap.width, 1.0 * bitmap.height});
  const Point to = destPoint.value_or(Point{});
  const auto within = [](double position, int size) { return position >= 0 && position < size; };
  if (!(within(from.x, back.width()) && within(from.y, back.height()) && from.width >= 0 &&
        from.height >= 0)) {
    throw flashError(3802, fmt::format("srcRect is ({}, {}, {}, {}), and the back buffer {}x{}", from.x,
                                       from.y, from.width, from.height, back.width(), back.height()));
  }
  if (!(within(to.x, bitmap.width) && within(to.y, bitmap.height))) {
    throw flashError(3802, fmt::format("destPoint is ({}, {}), and the bitmap {}x{}", to.x, to.y,
                                       bitmap.width, bitmap.height));
  }
  const raster::PixelRect source = roundEdges(from);
  const raster::PixelRect corner = roundEdges({to.x, to.y});
  const raster::PixelRect room{0, 0, std::min(back.width(), source.left + bitmap.width - corner.left),
                               std::min(back.height(), source.top + bitmap.height - corner.top)};
  return {source.intersection(room), corner.left, corner.top};
}

// `adjust` is given each pixel and its row in the bitmap.
template <class Adjust>
void copyToBitmap(ContextState& context, BitmapData& bitmap, const std::optional<Rectangle>& srcRect,
                  const std::optional<Point>& destPoint, Adjust adjust) {
  context.throwIfDisposed();
  checkBitmap(bitmap);
  if (!context.targets.swapChain) return;
  Faults faults;
  context.targets.checkCleared(faults);
  if (faults.any()) throw faults.first();

  const raster::Target& back = context.targets.swapChain->back;
  const BitmapCopy copy = planCopy(back, bitmap, srcRect, destPoint);
  const Point to = destPoint.value_or(Point{});
  context.report(calls::DrawToBitmapData{bitmap.width, bitmap.height, srcRect, to.x, to.y});
  const BitmapData stored = readColour(context, back);
  for (int y = copy.source.top, row = copy.y; y < copy.source.bottom; ++y, ++row) {
    for (int x = copy.source.left, column = copy.x; x < copy.source.right; ++x, ++column) {
      bitmap.at(column, row) = adjust(stored.at(x, y), row);
    }
  }
}

// In a valid premultiplied pixel, no channel is above alpha.
std::uint32_t withAlphaRaised(std::uint32_t pixel) {
  return argb::withAlpha(pixel, argb::highestLevel(pixel));
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

void Context3D::configureBackBuffer(int width, int height, int antiAlias, bool enableDepthAndStencil,
                                    bool /*wantsBestResolution*/, bool /*wantsBestResolutionOnBrowserZoom*/) {
  state_->throwIfDisposed();
  checkBackBufferSize(*state_, width, height);
  state_->report(calls::ConfigureBackBuffer{width, height, antiAlias, enableDepthAndStencil});
  std::optional<SwapChain>& chain = state_->targets.swapChain;
  const int samples = sampleCount(antiAlias);
  if (width == backBufferWidth() && height == backBufferHeight() && samples == chain->back.samples &&
      enableDepthAndStencil == chain->back.hasDepthStencil) {
    return;
  }
  const auto newBuffer = [&] {
    const auto texture = std::make_shared<raster::Texture>(
        raster::Texture{.width = width, .height = height, .isBackBuffer = true});
    return raster::Target{{{texture}}, samples, enableDepthAndStencil};
  };
  chain = SwapChain{newBuffer(), newBuffer()};
  state_->engine().reserve(chain->back);
  state_->engine().reserve(chain->front);
}

void Context3D::clear(double red, double green, double blue, double alpha, double depth,
                      std::uint32_t stencil, std::uint32_t mask) {
  state_->throwIfDisposed();
  Faults faults;
  state_->targets.checkUsable(faults);
  if (!faults.any() || !state_->checksErrors()) {
    state_->report(
        calls::Clear{red, green, blue, alpha, depth, static_cast<int>(stencil), static_cast<int>(mask)});
  }
  if (faults.any()) return state_->throwOrWarn(faults.first());

  const DefaultFloatMode floatMode;
  const raster::Target& target = state_->targets.current();
  const std::uint32_t planes = target.hasDepthStencil ? mask : mask & kClearColor;
  raster::Clear values;
  if ((planes & kClearColor) != 0) {
    values.colour = {unitClamped(red), unitClamped(green), unitClamped(blue), unitClamped(alpha)};
  }
  if ((planes & kClearDepth) != 0) values.depth = static_cast<float>(unitClamped(depth));
  if ((planes & kClearStencil) != 0) values.stencil = static_cast<std::uint8_t>(std::min(stencil, 255U));
  state_->engine().clear(target, values);
  state_->targets.noteClear(mask);
}

void Context3D::present() {
  std::optional<SwapChain>& chain = state_->targets.swapChain;
  const bool cleared = chain && (chain->clearedMask & kClearColor) != 0;
  state_->report(calls::Present{}, nullptr, !cleared && state_->checksErrors() ? 3692 : 0);
  state_->targets.selectBackBuffer();
  state_->drawsThisFrame = 0;
  if (!chain) return state_->throwOrWarn(flashError(3692, "there is no back buffer"));

  chain->clearedMask = 0;
  if (!cleared) {
    state_->throwOrWarn(flashError(3692, "present needs a clear of the back buffer's colour in each frame"));
    if (!chain) return;  // the warning's handler disposed of the context
    // Flash makes the mistake visible by showing yellow and green in turn.
    const bool green = std::exchange(state_->nextUnclearedIsGreen, !state_->nextUnclearedIsGreen);
    raster::Clear alarm;
    alarm.colour = {green ? 0.0 : 1.0, 1, 0, 1};
    state_->engine().clear(chain->back, alarm);
  }
  state_->engine().present(chain->back);
  std::swap(chain->back, chain->front);
}

void Context3D::drawToBitmapData(BitmapData& destination, const std::optional<Rectangle>& srcRect,
                                 const std::optional<Point>& destPoint) {
  const bool losesAlpha = state_->profile == Profile::baselineConstrained;
  // AIR leaves alpha alone in as many rows as the bitmap is too tall.
  const int rowsAsStored = srcRect || destPoint ? 0 : destination.height - backBufferHeight();
  copyToBitmap(*state_, destination, srcRect, destPoint, [&](std::uint32_t pixel, int row) {
    if (losesAlpha) return argb::withAlpha(pixel, 255);
    return row < rowsAsStored ? pixel : withAlphaRaised(pixel);
  });
}

void Context3D::copyBackBuffer(BitmapData& destination, const std::optional<Rectangle>& srcRect,
                               const std::optional<Point>& destPoint) {
  copyToBitmap(*state_, destination, srcRect, destPoint,
               [](std::uint32_t pixel, int /*row*/) { return pixel; });
}

BitmapData Context3D::frontBuffer() const {
  const std::optional<SwapChain>& chain = state_->targets.swapChain;
  return chain ? madeOpaque(readColour(*state_, chain->front)) : BitmapData();
}

std::vector<std::uint32_t> Context3D::readDepthStencil() const {
  const std::optional<SwapChain>& chain = state_->targets.swapChain;
  if (!chain || !chain->back.hasDepthStencil) return {};
  return state_->engine().readDepthStencil(chain->back);
}

}  // namespace s3dref
