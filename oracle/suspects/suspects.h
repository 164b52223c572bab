#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "oracle/suspects/lineup.h"
#include "oracle/verdict/verdict.h"

namespace s3dref::oracle {

// A common mistake that accounts for at least half of the failed pixels.
struct Suspicion {
  Suspect suspect;
  std::string message;        // such as "this explains all of it: mipmaps are ignored"
  std::int64_t failedPixels;  // that would be left, if the mistake were what the scene asks for
};

// For an image that has failed pixels. `bounds` is what computeBounds gave with `options`. The fast engine
// draws a few small windows for each suspect, and the whole frame for the likeliest. At most two get ranges,
// and only where their frames leave a doubt.
std::optional<Suspicion> findSuspect(const scene::Script& script, const BoundsOptions& options,
                                     const FrameBounds& bounds, const BitmapData& image,
                                     const RangeRules& rules = {});

// Whether a suspect that was found in another scene accounts for half of this one's failed pixels too.
bool explainsMost(const Suspect& suspect, const scene::Script& script, const BoundsOptions& options,
                  const FrameBounds& bounds, const BitmapData& image, const RangeRules& rules);

}  // namespace s3dref::oracle
