#pragma once

#include <string>
#include <vector>

#include "oracle/debug/pixel_history.h"
#include "oracle/range/bounds.h"

namespace s3dref::oracle {

struct ColourSpan {
  std::uint32_t low = 0;
  std::uint32_t high = 0;

  int width() const;  // of the widest channel
};

struct RangeStep {
  const scene::Call* call;
  ColourSpan after;
};

// What a GPU may draw at one pixel of a frame, and how that came about.
struct PixelRange {
  ColourSpan inFrame;
  std::vector<RangeStep> steps = {};    // the clears and draws that changed it in the back buffer
  const scene::Call* widest = nullptr;  // the draw that widened it most
  std::string cause = {};
};

// `history` is that of the same pixel. Throws SceneError.
PixelRange rangeOfPixel(const scene::Script& script, raster::PixelPosition pixel, const PixelHistory& history,
                        const GpuModel& gpu);

}  // namespace s3dref::oracle
