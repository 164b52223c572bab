#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "record/export.h"

namespace s3dref::cli {
namespace {

class ExportCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.output("-o,--output", output_, OutputFormat::swf, "The SWF file to write").required = true;
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    record::exportMovie(replay_.load(scene_), output_);
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  std::filesystem::path output_;
  ReplayArguments replay_{limits};
};

const Registration<ExportCommand> kExport("export", "Make a movie that plays a scene in any Flash player");

}  // namespace
}  // namespace s3dref::cli
