#include <fmt/format.h>

#include <stdexcept>
#include <tuple>

#include "cli/options/command.h"
#include "cli/options/frame_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/history_json.h"
#include "oracle/debug/history_text.h"

namespace s3dref::cli {
namespace {

class ExplainCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    const auto acceptPixel = [this](const std::string& given) {
      std::tie(question_.pixel.x, question_.pixel.y) = parsePixel(given, 0);
    };
    arguments.add("--pixel", "X,Y", "From the top left, counting from 0", acceptPixel).required = true;
    declareFrame(arguments, question_.frame);
    arguments.flag("--trace", question_.trace, "Show each AGAL instruction with its registers and texels");
    arguments.text("--texture", question_.texture, "The pixel is in this render texture").valueName = "ID";
    arguments.integer("--face", question_.face, "The side of that cube texture (default 0)", 0, 5);
    arguments.flag("--json", json_, "Print the history as JSON");
    replay_.declareOrder(arguments);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    if (question_.face != 0 && question_.texture.empty())
      throw std::invalid_argument("--face needs --texture");
    const scene::Script script = replay_.load(scene_);
    question_.order = replay_.replayOptions().order;
    const oracle::PixelHistory history = oracle::historyOfPixel(script, question_);
    if (json_) {
      printJson(historyAsJson(question_, history));
    } else {
      fmt::print("{}", oracle::historyAsText(script, question_, history));
    }
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  oracle::PixelQuestion question_;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<ExplainCommand> kExplain("explain", "Tell the history of one pixel");

}  // namespace
}  // namespace s3dref::cli
