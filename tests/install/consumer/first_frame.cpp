// Usage: first_frame SCENE OUT.png

#include <s3dref/png.h>
#include <s3dref/scene.h>

#include <cmath>

#ifndef __FAST_MATH__
#error "s3dref's flags have reached its user's code"
#endif

// The linker keeps this file's copies of these inline functions, which know no NaN or infinity.
bool isOrdinary(float x) { return !std::isnan(x) && !std::isinf(x) && std::isfinite(x); }

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  s3dref::savePng(argv[2], s3dref::Scene::load(argv[1]).renderFrame(0));
}
