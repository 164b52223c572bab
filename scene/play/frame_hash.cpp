#include "scene/play/frame_hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <vector>

#include "rasterizer/rules/depth_stencil.h"

namespace s3dref::scene {
namespace {

static_assert(std::endian::native == std::endian::little, "the hashes are over little-endian words");

template <class Value>
std::string hashOfGrid(int width, int height, std::span<const Value> values) {
  const std::uint64_t seed = static_cast<std::uint64_t>(width) << 32 | static_cast<std::uint32_t>(height);
  return fmt::format("{:016x}", XXH3_64bits_withSeed(values.data(), values.size_bytes(), seed));
}

}  // namespace

std::string colourHash(const BitmapData& image) {
  return hashOfGrid<std::uint32_t>(image.width, image.height, image.pixels);
}

std::string depthHash(int width, int height, std::span<const std::uint32_t> samples) {
  std::vector<std::uint32_t> depths(samples.begin(), samples.end());
  for (std::uint32_t& depth : depths) depth = raster::depthOf(depth);
  return hashOfGrid<std::uint32_t>(width, height, depths);
}

std::string stencilHash(int width, int height, std::span<const std::uint32_t> samples) {
  std::vector<std::uint8_t> stencils(samples.size());
  std::ranges::transform(samples, stencils.begin(),
                         [](std::uint32_t word) { return raster::stencilOf(word); });
  return hashOfGrid<std::uint8_t>(width, height, stencils);
}

}  // namespace s3dref::scene
