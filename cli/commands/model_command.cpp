#include "base/image/image_file.h"
#include "canvas3d/portrait.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::cli {
namespace {

class ModelCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    constexpr int kLeast = stage3d::kMinBackBufferSide;
    constexpr int kMost = 4096;
    arguments.positional("FILE", portrait_.model, "A Wavefront .obj file, or the canvas's .xml");
    arguments.output("-o,--output", output_, OutputFormat::png, "The PNG file to write").required = true;
    arguments.path("--texture", portrait_.texture,
                   "A PNG, JPEG or WebP file, to use in place of the materials");
    arguments.integer("--width", portrait_.width, "In pixels (default 512)", kLeast, kMost);
    arguments.integer("--height", portrait_.height, "In pixels (default 512)", kLeast, kMost);
    arguments.real("--yaw", portrait_.yaw, "Degrees to turn the model about y (default -30)", -360, 360);
    arguments.real("--pitch", portrait_.pitch, "Degrees to tilt its top towards you (default 20)", -360, 360);
    replay_.declareEngine(arguments);
  }

  ExitStatus run() override {
    portrait_.engine = replay_.replayOptions().engineOptions;
    portrait_.limits = limits;
    portrait_.warn = printWarning;
    writePng(output_, canvas3d::drawPortrait(portrait_));
    return ExitStatus::passed;
  }

 private:
  canvas3d::Portrait portrait_;
  std::filesystem::path output_;
  ReplayArguments replay_{limits};
};

const Registration<ModelCommand> kModel("model", "Frame and render an OBJ or XML model");

}  // namespace
}  // namespace s3dref::cli
