// Usage: first_frame SCENE OUT.png

#include <s3dref/png.h>
#include <s3dref/scene.h>

#ifndef __FAST_MATH__
#error "s3dref's flags have reached its user's code"
#endif

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  s3dref::savePng(argv[2], s3dref::Scene::load(argv[1]).renderFrame(0));
}
