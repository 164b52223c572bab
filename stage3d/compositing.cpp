// Stage::composite: the layers, from back to front.
#include <fmt/format.h>

#include <algorithm>

#include "rasterizer/argb.h"
#include "s3dref/stage.h"
#include "stage3d/state/bitmaps.h"
#include "stage3d/state/errors.h"

namespace s3dref {
namespace stage3d {
namespace {

// The source pixel under the centre of pixel `offset`, of `shown` that stand for `size`.
int nearestSourcePixel(std::int64_t offset, std::int64_t shown, int size) {
  return static_cast<int>((2 * offset + 1) * size / (2 * shown));
}

// Stretches `layer` over `place`, and stores mix(its pixel, the window's pixel).
template <class Mix>
void paintLayer(BitmapData& window, const BitmapData& layer, const raster::PixelRect& place, Mix mix) {
  if (layer == BitmapData()) return;
  checkBitmap(layer);
  const raster::PixelRect seen = place.intersection({0, 0, window.width, window.height});
  std::vector<int> columns;
  for (int x = seen.left; x < seen.right; ++x) {
    columns.push_back(nearestSourcePixel(x - place.left, place.right - place.left, layer.width));
  }
  for (int y = seen.top; y < seen.bottom; ++y) {
    const int row = nearestSourcePixel(y - place.top, place.bottom - place.top, layer.height);
    for (int x = seen.left; x < seen.right; ++x) {
      window.at(x, y) = mix(layer.at(columns[x - seen.left], row), window.at(x, y));
    }
  }
}

raster::PixelRect unscaledPlace(const BitmapData& layer, double x = 0, double y = 0) {
  const raster::PixelRect corner = roundEdges({x, y});
  return {corner.left, corner.top, corner.left + layer.width, corner.top + layer.height};
}

constexpr auto kCover = [](std::uint32_t pixel, std::uint32_t /*behind*/) {
  return argb::withAlpha(pixel, 255);
};

// Premultiplied "over", rounded to nearest.
constexpr auto kOver = [](std::uint32_t pixel, std::uint32_t behind) {
  const std::uint32_t transparency = 255 - argb::alpha(pixel);
  const auto sum = [&](int c) {
    return std::min(argb::level(pixel, c) + (argb::level(behind, c) * transparency + 127) / 255, 255U);
  };
  return argb::pack(sum(0), sum(1), sum(2));
};

}  // namespace
}  // namespace stage3d

using namespace stage3d;

BitmapData Stage::composite(int width, int height) const {
  if (std::min(width, height) < 1 || std::max(width, height) > raster::kMaxTargetSide) {
    throw flashError(2004, fmt::format("the stage is {}x{}; a side may be 1 to {}", width, height,
                                       raster::kMaxTargetSide));
  }
  BitmapData window(width, height, argb::withAlpha(color, 255));
  for (const VideoSurface& video : videos) {
    paintLayer(window, video.frame, video.viewPort ? roundEdges(*video.viewPort) : unscaledPlace(video.frame),
               kCover);
  }
  for (const Stage3D& viewport : stage3Ds_) {
    const std::optional<Context3D> context = viewport.context3D();
    if (!context || !viewport.visible()) continue;
    const BitmapData shown = context->frontBuffer();
    paintLayer(window, shown, unscaledPlace(shown, viewport.x(), viewport.y()), kCover);
  }
  paintLayer(window, displayList, unscaledPlace(displayList), kOver);
  return window;
}

}  // namespace s3dref
