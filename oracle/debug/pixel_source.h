#pragma once

#include <optional>
#include <string>

#include "oracle/debug/pixel_history.h"

namespace s3dref::oracle {

// Where a frame's pixel comes from. Stage layers and drawToBitmapData can move it.
struct PixelSource {
  StoredColour colour = {};                    // in the frame
  std::optional<int> viewport = std::nullopt;  // none if no back buffer shows there
  raster::PixelPosition pixel = {};            // in that viewport's back buffer
  std::size_t lastCall = 0;                    // the one that presented it, or read it back
  std::string remark = {};
};

// Throws SceneError if the frame has no such pixel.
PixelSource sourceOfPixel(const scene::Script& script, const PixelQuestion& question,
                          const scene::Excerpt& excerpt);

// Throws SceneError. `subject` names what is `width` by `height`.
void requirePixelWithin(raster::PixelPosition pixel, int width, int height, const std::string& subject);

}  // namespace s3dref::oracle
