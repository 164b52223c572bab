#pragma once

#include <functional>

#include "oracle/range/bounds.h"
#include "rasterizer/engine.h"

// A renderer's mistake, acted out by altering the commands on their way to a correct engine.
namespace s3dref::oracle {

struct DrawPlace {
  const raster::Target& target;
  std::size_t ordinal;  // among the draws that reach the engine

  bool isBackBuffer() const { return target.colours.front().texture->isBackBuffer; }
};

// Each part may be missing.
struct Tampering {
  std::function<void(raster::Draw&, const DrawPlace&)> draw = nullptr;  // with no triangles, it is skipped
  // Gets vertex and fragment programs alike. The constants that it adds are set to `constant`.
  std::function<void(agal::Program&)> program = nullptr;
  std::function<agal::Vec4(const DrawPlace&)> constant = nullptr;
  std::function<void(raster::Texels&, int level)> texels = nullptr;
  std::function<void(raster::Clear&)> clear = nullptr;
  std::function<void(raster::Target&)> target = nullptr;
};

EngineFilter filterFor(Tampering tampering);

// Tamperings of one part.
Tampering ofDraws(const std::function<void(raster::Draw&)>& change);
Tampering ofSamplers(const std::function<void(raster::SamplerBinding&)>& change);
// Each uploaded texel, as 0xAARRGGBB.
Tampering ofTexels(const std::function<std::uint32_t(std::uint32_t)>& change);

// All geometry moves by this many pixels, to the right and down.
Tampering shiftedBy(float x, float y);
Tampering withOpenGlDepthRange();
Tampering withRenderedTexturesFlipped();
Tampering withoutMipmaps();
Tampering withLevelOfDetailBiased(int eighths);
// No mistakes: the rest of a back buffer is left undrawn, to save time; targets get that GPU's samples.
Tampering onlyWithin(const raster::PixelRect& window);
Tampering withSamplesOf(const GpuModel& gpu);

// On 0xAARRGGBB.
std::uint32_t withRedAndBlueSwapped(std::uint32_t colour);
std::uint32_t timesOwnAlpha(std::uint32_t colour);

BitmapData flippedVertically(BitmapData image);

}  // namespace s3dref::oracle
