#include <stdexcept>

#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "cli/options/suite_arguments.h"
#include "harness/suites/golden_judge.h"
#include "record/recording.h"

namespace s3dref::cli {
namespace {

class TestCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    Parameter& paths = arguments.add("SCENES", "PATH", "Scenes, recipes, or folders of them",
                                     [this](const std::string& given) {
                                       if (given.empty()) throw std::invalid_argument("the path is empty");
                                       test_.paths.emplace_back(given);
                                     });
    paths.required = paths.repeatable = true;
    declareUpdate(arguments, test_.update,
                  "Store what is rendered as the goldens, and remove those left over");
    suite_.declareSelection(arguments);
    suite_.declareReports(arguments);
    declareRemembered(arguments, test_.optionWords, [this](Arguments& options) {
      replay_.declareEngine(options);
      replay_.declareOrder(options);
      replay_.declareLimitsOfEachScene(options);
    });
  }

  ExitStatus run() override {
    test_.load = replay_.loadOptions();
    test_.replay = replay_.replayOptions();
    test_.record = [this](const std::filesystem::path& recipe, std::vector<std::string>& warnings) {
      record::Recording made =
          record::recordFrames(recipe, {.run = {.limits = limits}},
                               [&](const std::string& warning) { warnings.push_back(warning); });
      if (made.whyEmpty) throw FileError(recipe, *made.whyEmpty);
      made.script.name = recipe.string();
      made.script.maxMemory = test_.load.maxMemory;
      return std::move(made.script);
    };
    return suite_.run(harness::goldenSuite(test_), test_.replay.engineOptions.threads);
  }

 private:
  harness::GoldenTest test_;
  SuiteArguments suite_;
  ReplayArguments replay_{limits};
};

const Registration<TestCommand> kTest("test", "Render a folder of scenes against their goldens");

}  // namespace
}  // namespace s3dref::cli
