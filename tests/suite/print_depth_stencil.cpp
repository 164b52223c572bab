// usage: print_depth_stencil SCENE
// Prints the depth and the stencil of each sample of each frame, as the reference engine leaves them.
#include <iostream>

#include "rasterizer/rules/depth_stencil.h"
#include "scene/model/script.h"
#include "scene/play/replay.h"

namespace {

using namespace s3dref;

class Printer : public scene::ReplayListener {
 public:
  bool wantsFrame(int /*index*/) override { return true; }
  void frame(scene::Frame&& frame) override {
    for (const std::uint32_t word : frame.depthStencil.samples)
      std::cout << raster::depthOf(word) << ' ' << raster::stencilOf(word) << '\n';
  }
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::invalid_argument("give one scene");
  const scene::ReplayOptions options{.engineOptions = {EngineKind::reference}, .readDepthStencil = true};
  Printer printer;
  scene::replay(scene::loadScript(argv[1]), options, printer);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
