#include <fmt/format.h>

#include "backends/common/installation.h"
#include "backends/external/captured.h"
#include "base/os/files.h"
#include "cli/options/backend_arguments.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "conform/random/random_scene.h"
#include "harness/report/text_report.h"
#include "harness/run/runner.h"
#include "harness/suites/discovery.h"

namespace s3dref::cli {
namespace {

class CaptureCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.path("DIR", path_, "A folder of scenes, or one scene (default: the installed suite)");
    arguments.output("-o,--output", folder_, std::nullopt, "The folder to fill or add to").required = true;
    arguments.integer("--fuzz", seeds_, "Also the random scenes of the seeds from 1 to this", 0, 1'000'000);
    declareBackendName(arguments, choice_);
    declareBackendOptions(arguments, choice_);
    arguments.flag("--json", json_, "Print the result as JSON");
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    if (choice_.name.empty()) throw std::invalid_argument("--backend is required");
    const harness::SceneList scenes =
        harness::findScenes(path_.empty() ? backends::installedData("reference_images") : path_);
    if (scenes.names.empty()) throw FileError(path_, "there is no scene to capture");
    const std::unique_ptr<backends::Backend> backend = launchBackend(choice_);
    const backends::BackendFacts facts = backend->facts();
    backends::Capture capture(folder_, *backend);
    // Time on such a machine is short, so one bad scene does not cost the others.
    int count = 0;
    int errors = 0;
    const auto add = [&](const std::string& name, const auto& load) {
      try {
        if (const auto cause = capture.add(name, load()))
          printWarning(harness::asPrintable(name + ": " + *cause));
        ++count;
      } catch (const SceneError& error) {
        printError(error.what());
        ++errors;
      }
    };
    for (const std::string& name : scenes.names)
      add(name, [&] { return replay_.load(scenes.folder / name); });
    const conform::RandomSceneOptions tame{false, facts.highestProfile.value_or(Profile::enhanced)};
    for (int seed = 1; seed <= seeds_; ++seed) {
      const std::string name = fmt::format("fuzz/seed-{}.json", seed);
      add(name, [&] { return scene::parseScript(randomScene(seed, tame), name); });
    }
    if (json_) {
      printJson({{"folder", folder_.string()}, {"backend", describe(facts)}, {"scenes", count}});
    } else {
      fmt::print("{} {} on {}; to judge: {}\n", count, count == 1 ? "scene" : "scenes",
                 harness::asPrintable(describe(facts)),
                 harness::shellCommand({"conform", harness::asArgument(folder_)}));
    }
    return errors > 0 ? ExitStatus::badInput : ExitStatus::passed;
  }

 private:
  std::filesystem::path path_;
  std::filesystem::path folder_;
  int seeds_ = 0;
  backends::BackendChoice choice_;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<CaptureCommand> kCapture("capture",
                                            "Save a backend's frames, for 's3dref conform' to judge later");

}  // namespace
}  // namespace s3dref::cli
