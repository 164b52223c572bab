#include "oracle/verdict/likeness.h"

#include <Eigen/Core>
#include <algorithm>
#include <cstdlib>

#include "oracle/verdict/overlay.h"
#include "rasterizer/argb.h"
#include "rasterizer/pixel_rect.h"

namespace s3dref::oracle {
namespace {

constexpr int kReadingTile = 16;

// Squares are made of cells, and lie a cell apart.
constexpr int kCell = 8;
// Sampling noise, and edges that move by a pixel, both fade from a mean in step with its square's side.
constexpr int kMeanLevelsTimesSide = 1024;

constexpr int kStrayLevels = 32;
constexpr double kLargestStrayShare = 0.04;

template <class Visit>
void forEachPixelIn(const raster::PixelRect& area, const BitmapData& image, const Visit& visit) {
  const raster::PixelRect part = area.intersection({0, 0, image.width, image.height});
  for (int y = part.top; y < part.bottom; ++y) {
    for (int x = part.left; x < part.right; ++x) visit(static_cast<std::size_t>(y) * image.width + x);
  }
}

Eigen::Array4i levelsOf(std::uint32_t colour) {
  const auto level = [&](int channel) { return static_cast<int>(argb::level(colour, channel)); };
  return {level(3), level(0), level(1), level(2)};
}

bool areAlike(std::uint32_t one, std::uint32_t other) {
  return !leadsByOver(one, other, kStrayLevels) && !leadsByOver(other, one, kStrayLevels);
}

// Whether a like colour is within one pixel of this offset.
bool hasNear(const BitmapData& image, std::size_t at, std::uint32_t colour) {
  const auto x = static_cast<int>(at % image.width);
  const auto y = static_cast<int>(at / image.width);
  bool found = false;
  forEachPixelIn({x - 1, y - 1, x + 2, y + 2}, image,
                 [&](std::size_t near) { found = found || areAlike(colour, image.pixels[near]); });
  return found;
}

}  // namespace

int channelDistance(std::uint32_t one, std::uint32_t other) {
  return (levelsOf(one) - levelsOf(other)).abs().maxCoeff();
}

Likeness::Likeness(std::span<const BitmapData> references, BitmapData picture, std::vector<PixelRole> roles)
    : references_(references),
      reference_(references.front()),
      picture_(std::move(picture)),
      roles_(std::move(roles)) {
  for (int top = 0; top < picture_.height && references.size() > 1; top += kReadingTile) {
    for (int left = 0; left < picture_.width; left += kReadingTile) {
      const raster::PixelRect tile{left, top, left + kReadingTile, top + kReadingTile};
      const BitmapData& nearest = *std::ranges::min_element(references, {}, [&](const BitmapData& reading) {
        int sum = 0;
        forEachPixelIn(tile, picture_, [&](std::size_t at) {
          if (roles_[at] == PixelRole::unjudged)
            sum += channelDistance(reading.pixels[at], picture_.pixels[at]);
        });
        return sum;
      });
      forEachPixelIn(tile, picture_, [&](std::size_t at) { reference_.pixels[at] = nearest.pixels[at]; });
    }
  }
  for (std::size_t at = 0; at < roles_.size(); ++at) {
    if (roles_[at] == PixelRole::leftOut) picture_.pixels[at] = reference_.pixels[at];
  }
}

int Likeness::distanceAt(std::size_t at) const {
  return channelDistance(picture_.pixels[at], reference_.pixels[at]);
}

std::vector<std::size_t> Likeness::inShiftedSquares() const {
  const int columns = (picture_.width + kCell - 1) / kCell;
  const int rows = (picture_.height + kCell - 1) / kCell;
  const auto forEachUnjudgedIn = [&](int cell, const auto& visit) {
    const int left = cell % columns * kCell;
    const int top = cell / columns * kCell;
    forEachPixelIn({left, top, left + kCell, top + kCell}, picture_, [&](std::size_t at) {
      if (roles_[at] == PixelRole::unjudged) visit(at);
    });
  };
  std::vector<Eigen::Array4i> shifts(static_cast<std::size_t>(columns) * rows, Eigen::Array4i::Zero());
  for (int cell = 0; cell < columns * rows; ++cell) {
    forEachUnjudgedIn(cell, [&](std::size_t at) {
      shifts[cell] += levelsOf(picture_.pixels[at]) - levelsOf(reference_.pixels[at]);
    });
  }

  std::vector<int> exceeded(shifts.size(), 255);  // the least tolerance that a square over the cell is past
  for (const int side : {16, 32, 64}) {
    const int across = std::min(side / kCell, columns);
    const int down = std::min(side / kCell, rows);
    const int tolerance = kMeanLevelsTimesSide / (kCell * std::min(across, down));
    for (int top = 0; top + down <= rows; ++top) {
      for (int left = 0; left + across <= columns; ++left) {
        const auto cell = [&](int i) { return (top + i / across) * columns + left + i % across; };
        Eigen::Array4i sum = Eigen::Array4i::Zero();
        for (int i = 0; i < across * down; ++i) sum += shifts[cell(i)];
        if (sum.abs().maxCoeff() <= tolerance * across * down * kCell * kCell) continue;
        for (int i = 0; i < across * down; ++i) exceeded[cell(i)] = std::min(exceeded[cell(i)], tolerance);
      }
    }
  }

  std::vector<std::size_t> unlike;
  for (int cell = 0; cell < columns * rows; ++cell) {
    if (exceeded[cell] == 255) continue;
    forEachUnjudgedIn(cell, [&](std::size_t at) {
      if (distanceAt(at) > exceeded[cell]) unlike.push_back(at);
    });
  }
  return unlike;
}

// Means are blind to noise, to a pattern of the same brightness, and to thin lines.
std::vector<std::size_t> Likeness::strayOrMissing() const {
  const auto compared = std::ssize(roles_) - std::ranges::count(roles_, PixelRole::leftOut);
  std::vector<std::size_t> stray;
  std::vector<std::size_t> missing;
  for (std::size_t at = 0; at < roles_.size(); ++at) {
    if (roles_[at] != PixelRole::unjudged || areAlike(picture_.pixels[at], reference_.pixels[at])) continue;
    if (!hasNear(reference_, at, picture_.pixels[at])) stray.push_back(at);
    // A detail that some reference lacks is not missed.
    const auto isShown = [&](const BitmapData& reference) {
      return hasNear(picture_, at, reference.pixels[at]);
    };
    if (std::ranges::none_of(references_, isShown)) missing.push_back(at);
  }
  if (missing.size() > stray.size()) stray = std::move(missing);
  if (static_cast<double>(stray.size()) <= kLargestStrayShare * static_cast<double>(compared)) stray.clear();
  return stray;
}

}  // namespace s3dref::oracle
