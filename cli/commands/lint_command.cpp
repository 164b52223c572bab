#include <fmt/format.h>

#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "oracle/lint/lint.h"

namespace s3dref::cli {
namespace {

Json findingAsJson(const oracle::LintFinding& finding) {
  Json entry = {{"rule", oracle::nameOfRule(finding.rule)},
                {"severity", oracle::nameOfSeverity(oracle::severityOf(finding.rule))},
                {"message", finding.message},
                {"count", finding.callCount}};
  if (const scene::Call* call = finding.call)
    entry.update({{"call", call->index}, {"method", call->method().name}, {"line", call->line}});
  if (const std::optional<oracle::ProgramSpot>& spot = finding.spot) {
    entry.update({{"program", spot->id},
                  {"program_type", nameOf(spot->type)},
                  {"token", spot->token},
                  {"instruction", spot->instruction}});
  }
  return entry;
}

class LintCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("SCENE", scene_, "A scene file");
    arguments.flag("--json", json_, "Print the result as JSON");
    replay_.declareOrder(arguments);
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    const scene::Script script = replay_.load(scene_);
    const oracle::LintReport report = oracle::lint(script, replay_.replayOptions().order);
    if (json_) {
      Json findings = Json::array();
      for (const oracle::LintFinding& finding : report.findings) findings.push_back(findingAsJson(finding));
      printJson({{"scene", script.name},
                 {"passed", report.passed()},
                 {"lowest_profile", report.lowestProfile ? Json(nameOf(*report.lowestProfile)) : Json()},
                 {"findings", findings}});
    } else {
      for (const oracle::LintFinding& finding : report.findings)
        fmt::print("{}\n", oracle::describe(script, finding));
      fmt::print("{}: the lowest profile that runs it: {}\n", script.name,
                 report.lowestProfile ? nameOf(*report.lowestProfile) : "none");
    }
    return report.passed() ? ExitStatus::passed : ExitStatus::failed;
  }

 private:
  std::filesystem::path scene_;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<LintCommand> kLint(
    "lint", "Report a scene's errors, and what will differ between machines or cost speed");

}  // namespace
}  // namespace s3dref::cli
