#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "s3dref/bitmap_data.h"

// Users store these hashes, so they may never change: docs/cli.md defines them.
namespace s3dref::scene {

// Each is 16 hexadecimal digits.
std::string colourHash(const BitmapData& image);
// `samples` is what raster::Engine::readDepthStencil returns for a target of this size.
std::string depthHash(int width, int height, std::span<const std::uint32_t> samples);
std::string stencilHash(int width, int height, std::span<const std::uint32_t> samples);

}  // namespace s3dref::scene
