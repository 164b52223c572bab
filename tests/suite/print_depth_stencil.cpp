// usage: print_depth_stencil SCENE
// Prints the depth and the stencil of each sample of each frame, as the reference engine leaves them.
#include <iostream>

#include "rasterizer/rules/depth_stencil.h"
#include "scene/play/render.h"

int main(int argc, char** argv) try {
  using namespace s3dref;
  if (argc != 2) throw std::invalid_argument("give one scene");
  const scene::ReplayOptions options{.engineOptions = {EngineKind::reference}, .readDepthStencil = true};
  scene::renderScript(scene::loadScript(argv[1]), options, std::nullopt, [](scene::Frame&& frame) {
    for (const std::uint32_t word : frame.depthStencil.samples)
      std::cout << raster::depthOf(word) << ' ' << raster::stencilOf(word) << '\n';
  });
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
