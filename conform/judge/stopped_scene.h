#pragma once

#include "scene/model/script.h"

namespace s3dref::conform {

// The script up to a clear or a draw, and then a last frame that shows that call's target. A backend gives
// nothing but frames, so a texture is drawn onto a back buffer of its size. `ending` is a call that yields a
// frame.
scene::Script stoppedAfter(const scene::Script& script, const scene::Call& step, const scene::Call& ending);

// With a triangle of no area in place of that draw, as a backend may need some draw to clear its target.
scene::Script withDrawEmptied(const scene::Script& script, std::size_t draw);

}  // namespace s3dref::conform
