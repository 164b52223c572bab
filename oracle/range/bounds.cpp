#include "oracle/range/bounds.h"

#include "scene/render.h"

namespace s3dref::oracle {

// Ranges of no width: only our own frame lies inside them.
void computeBounds(const scene::Script& script, const BoundsOptions& options,
                   const std::function<void(FrameBounds&&)>& receive) {
  scene::ReplayOptions replay{.order = options.order};
  replay.engine = raster::makeEngine({});
  if (options.filter) replay.engine = options.filter(replay.engine);
  scene::renderScript(script, replay, options.onlyFrame, [&](scene::Frame&& frame) {
    receive({frame.index, frame.image, frame.image, std::vector(frame.image.pixels.size(), kNoCall)});
  });
}

}  // namespace s3dref::oracle
