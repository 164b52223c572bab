#include <fmt/format.h>

#include <cstdio>
#include <stdexcept>

#include "cli/options/command.h"
#include "cli/options/examiner_arguments.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "conform/reduce/reduce.h"
#include "harness/report/text_report.h"
#include "scene/format/script_writer.h"

namespace s3dref::cli {
namespace {

class ReduceCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene on which the backend fails");
    arguments.output("-o,--output", output_, OutputFormat::json,
                     "The scene file to write (default: the scene's name, with -reduced)");
    examiner_.declare(arguments, givenWords_);
    examiner_.declareFrame(arguments, givenWords_);
    arguments.integer("--max-runs", options_.maxRuns,
                      fmt::format("Run the backend no more often (default {})", options_.maxRuns));
    arguments.flag("--json", json_, "Print the result as JSON");
    limits_.declareLimits(arguments);
  }

  ExitStatus run() override {
    const scene::Script script = limits_.load(scene_);
    if (output_.empty()) output_ = std::filesystem::path(script.name).stem().string() + "-reduced.json";
    if (std::error_code absent; std::filesystem::equivalent(script.name, output_, absent))
      throw std::invalid_argument(output_.string() + ": the output would overwrite the scene");
    options_.onProgress = [](std::string_view stage, const scene::Script& smaller) {
      fmt::print(stderr, "{:<13} {} calls\n", stage, smaller.calls.size());
    };
    const std::optional<conform::Reduction> reduction =
        conform::reduce(examiner_.start().examinerOf(script), script, options_);
    if (!reduction)
      throw std::invalid_argument(script.name + ": the backend passes, so there is nothing to reduce");

    scene::saveScript(reduction->script, scene::SceneStyle::readable, output_);
    if (reduction->ranOutOfRuns) printWarning("stopped at --max-runs; reducing the result may gain more");
    if (json_) {
      printJson({{"file", output_.string()},
                 {"calls_before", script.calls.size()},
                 {"calls", reduction->script.calls.size()},
                 {"runs", reduction->runs},
                 {"failure", reduction->failure}});
    } else {
      fmt::print("{}: {} calls instead of {}, after {} runs\n{}\n", output_.string(),
                 reduction->script.calls.size(), script.calls.size(), reduction->runs,
                 harness::asPrintable(reduction->failure));
    }
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  std::filesystem::path output_;
  bool json_ = false;
  conform::ReduceOptions options_;
  ExaminerArguments examiner_;
  std::vector<std::string> givenWords_;
  ReplayArguments limits_{limits};
};

const Registration<ReduceCommand> kReduce("reduce", "Shrink a scene on which a backend fails");

}  // namespace
}  // namespace s3dref::cli
