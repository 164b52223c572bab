#include "rasterizer/fast/simd/tile_buffer.h"

#include "rasterizer/rules/blending.h"
#include "rasterizer/rules/depth_stencil.h"
#include "rasterizer/rules/texel_memory.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

using QuadWords = QuadOf<std::uint32_t>;

void fillPlane(Plane& plane, std::uint32_t word) {
#pragma GCC unroll 4
  for (int place = 0; place < kTilePixels; place += kLanes) Words(word).store(&plane[place]);
}

// Two rows of four pixels are two quads side by side. The same exchange serves both ways.
S3DREF_INLINE void exchangePairs(const void* first, const void* second, void* toFirst, void* toSecond) {
  const QuadWords a = QuadWords::load(first);
  const QuadWords b = QuadWords::load(second);
  firstPairs(a, b).store(toFirst);
  secondPairs(a, b).store(toSecond);
}

}  // namespace

void TileBuffer::open(const Pass& pass, int tile) {
  pass_ = &pass;
  tile_ = tile;
  pixels_ = pass.grid.pixelsOf(tile).intersection({0, 0, pass.target.width(), pass.target.height()});
  samples_ = pass.target.samples;
  texelWords_ = pass.isHalfFloat() ? 2 : 1;
  prefetchedRows_ = 0;
  colourState_ = State::stored;
  depthState_ = State::stored;
  if (pass.depthTiles != nullptr && pass.depthTiles[tile].words.empty()) {
    depthState_ = State::uniform;
    uniformDepth_ = pass.depthTiles[tile].uniform;
  }
}

void TileBuffer::clear(const Clear& values) {
  if (values.colour) {
    colourState_ = State::uniform;
    uniformColour_ = clearTexel(*values.colour, pass_->target.format());
  }
  if (pass_->depthTiles == nullptr || !(values.depth || values.stencil)) return;
  if (depthState_ == State::uniform || (values.depth && values.stencil)) {
    depthState_ = State::uniform;
    uniformDepth_ = afterClear(values, uniformDepth_);
    return;
  }
  needDepth();
  const std::uint32_t set = afterClear(values, 0);
  const std::uint32_t kept = afterClear(values, ~0U) ^ set;
  for (int sample = 0; sample < samples_; ++sample) {
    for (int place = 0; place < kTilePixels; place += kLanes) {
      ((Words::load(&depth_[sample][place]) & kept) | set).store(&depth_[sample][place]);
    }
  }
}

void TileBuffer::close() {
  if (colourState_ == State::uniform) storeUniformColour();
  for (int surface = 0; colourState_ == State::here && surface < std::ssize(pass_->surfaces); ++surface) {
    if (samples_ > 1 && pass_->keepsSamples) storeSamples(surface);
    resolve(surface);
    copyPixels<true>(surface);
  }
  if (pass_->depthTiles != nullptr && pass_->keepsSamples) storeDepth();
}

void TileBuffer::prefetchTarget() {
  constexpr int kRowsAtOnce = 4;
  constexpr int kLineBytes = 64;
  const int end = std::min(prefetchedRows_ + kRowsAtOnce, pixels_.bottom - pixels_.top);
  for (; prefetchedRows_ < end; ++prefetchedRows_) {
    const std::uint8_t* row = rowOf(0, prefetchedRows_);
    for (int byte = 0; byte < 4 * (pixels_.right - pixels_.left); byte += kLineBytes)
      __builtin_prefetch(row + byte, 0, 2);
  }
}

void TileBuffer::split(int place) {
  split_[place / 4] = true;
  splitPlaces_.push_back(static_cast<std::uint16_t>(place));
  const int samples = samples_;
  Plane* end = colour(static_cast<int>(pass_->surfaces.size()) - 1, texelWords_ - 1) + samples;
  for (Plane* planes = colour_.data(); planes != end; planes += samples) {
    const QuadWords shared = QuadWords::load(&planes[0][place]);
    for (int sample = 1; sample < samples; ++sample) shared.store(&planes[sample][place]);
  }
}

void TileBuffer::loadColour() {
  const int surfaces = static_cast<int>(pass_->surfaces.size());
  if (std::ssize(colour_) < surfaces * texelWords_ * samples_)
    colour_.resize(surfaces * texelWords_ * samples_);
  if (!splitPlaces_.empty()) split_.fill(false);
  splitPlaces_.clear();

  for (int surface = 0; surface < surfaces; ++surface) {
    if (colourState_ == State::stored) copyPixels<false>(surface);
    for (int word = 0; colourState_ == State::uniform && word < texelWords_; ++word) {
      fillPlane(*colour(surface, word), uniformColour_[word]);
    }
  }
  for (int surface = 0; colourState_ == State::stored && samples_ > 1 && surface < surfaces; ++surface)
    loadSamples(surface);
  colourState_ = State::here;
}

void TileBuffer::loadSamples(int surface) {
  const StoredSampleTile& stored = pass_->surfaces[surface].sampleTiles[tile_];
  const std::uint32_t* next = stored.words.data();
  for (const int place : stored.quads) {
    if (!isSplit(place)) split(place);
    for (int plane = 0; plane < texelWords_ * samples_; ++plane, next += 4) {
      QuadWords::load(next).store(&colour(surface, 0)[plane][place]);
    }
  }
}

void TileBuffer::storeSamples(int surface) {
  StoredSampleTile& stored = pass_->surfaces[surface].sampleTiles[tile_];
  stored.quads = splitPlaces_;
  stored.words.resize(splitPlaces_.size() * texelWords_ * samples_ * 4);
  std::uint32_t* next = stored.words.data();
  for (const int place : splitPlaces_) {
    for (int plane = 0; plane < texelWords_ * samples_; ++plane, next += 4) {
      QuadWords::load(&colour(surface, 0)[plane][place]).store(next);
    }
  }
}

// Leaves the resolved colour in the first sample's plane.
void TileBuffer::resolve(int surface) {
  Plane* first = colour(surface, 0);
  Plane* last = colour(surface, texelWords_ - 1);
  const bool half = texelWords_ == 2;
  for (std::size_t i = 0; i < splitPlaces_.size(); i += kQuads) {
    std::array<int, kQuads> places;
    for (std::size_t q = 0; q < kQuads; ++q)
      places[q] = i + q < splitPlaces_.size() ? splitPlaces_[i + q] : kSparePlace;
    const auto load = [&](const Plane& plane) {
      return loadQuads<std::uint32_t>([&](int q) { return &plane[places[q]]; });
    };
    const auto sampleAt = [&](int sample) {
      return TexelWords<Words>{load(first[sample]), half ? load(last[sample]) : Words(0)};
    };
    const TexelWords<Words> mean = meanTexel<Words>(half, samples_, sampleAt);
#pragma GCC unroll 4
    for (int q = 0; q < kQuads; ++q) {
      quadOf(mean[0], q).store(&first[0][places[q]]);
      if (half) quadOf(mean[1], q).store(&last[0][places[q]]);
    }
  }
}

std::uint8_t* TileBuffer::rowOf(int surface, int y) const {
  const std::size_t pixel = static_cast<std::size_t>(pixels_.top + y) * pass_->target.width() + pixels_.left;
  return pass_->surfaces[surface].pixels + 4 * pixel * texelWords_;
}

template <bool kToSurface>
void TileBuffer::copyPixels(int surface) {
  const int width = pixels_.right - pixels_.left;
  const int height = pixels_.bottom - pixels_.top;
  const int vectorWidth = texelWords_ == 1 ? width & ~3 : 0;
  const int vectorHeight = height & ~1;
  std::uint32_t* plane = colour(surface, 0)->data();

  for (int y = 0; y < vectorHeight; y += 2) {
    std::uint8_t* upper = rowOf(surface, y);
    std::uint8_t* lower = rowOf(surface, y + 1);
    std::uint32_t* quads = plane + placeOf(0, y);
#pragma GCC unroll 4
    for (int x = 0; x < vectorWidth; x += 4, quads += placeOf(4, 0)) {
      if (kToSurface) {
        exchangePairs(quads, quads + 4, upper + 4 * x, lower + 4 * x);
      } else {
        exchangePairs(upper + 4 * x, lower + 4 * x, quads, quads + 4);
      }
    }
  }
  for (int y = vectorWidth == width ? vectorHeight : 0; y < height; ++y) {
    for (int x = y < vectorHeight ? vectorWidth : 0; x < width; ++x) {
      for (int word = 0; word < texelWords_; ++word) {
        std::uint8_t* outside = rowOf(surface, y) + 4 * (x * texelWords_ + word);
        std::uint32_t& inside = (*colour(surface, word))[placeOf(x, y)];
        if (kToSurface) {
          storeBytes(outside, inside);
        } else {
          inside = loadBytes<std::uint32_t>(outside);
        }
      }
    }
  }
}

void TileBuffer::storeUniformColour() {
  const Words pattern =
      choose((Words::numbers() & (texelWords_ - 1)) == 0, Words(uniformColour_[0]), uniformColour_[1]);
  const int rowWords = (pixels_.right - pixels_.left) * texelWords_;
  for (int surface = 0; surface < std::ssize(pass_->surfaces); ++surface) {
    if (samples_ > 1) pass_->surfaces[surface].sampleTiles[tile_] = {};
    for (int y = 0; y < pixels_.bottom - pixels_.top; ++y) {
      std::uint8_t* row = rowOf(surface, y);
      int word = 0;
      for (; word + kLanes <= rowWords; word += kLanes) pattern.store(row + 4 * word);
      for (; word < rowWords; ++word) storeBytes(row + 4 * word, uniformColour_[word % texelWords_]);
    }
  }
}

void TileBuffer::loadDepth() {
  if (std::ssize(depth_) < samples_) depth_.resize(samples_);
  for (int sample = 0; sample < samples_; ++sample) {
    if (depthState_ == State::uniform) {
      fillPlane(depth_[sample], uniformDepth_);
    } else {
      std::copy_n(&pass_->depthTiles[tile_].words[sample * kTilePixels], kTilePixels, depth_[sample].data());
    }
  }
  depthState_ = State::here;
}

void TileBuffer::storeDepth() {
  if (depthState_ == State::stored) return;
  StoredDepthTile& stored = pass_->depthTiles[tile_];
  stored.words.clear();
  stored.uniform = uniformDepth_;
  if (depthState_ == State::uniform) return;
  stored.words.reserve(samples_ * kTilePixels);
  for (int sample = 0; sample < samples_; ++sample) {
    stored.words.insert(stored.words.end(), depth_[sample].begin(), depth_[sample].begin() + kTilePixels);
  }
}

S3DREF_END_LANE_CODE
