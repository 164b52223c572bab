#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/json/json.h"
#include "oracle/lint/lint.h"
#include "s3dref/enum_names.h"

namespace s3dref::oracle {

std::string_view nameOfRule(LintRule rule) {
  constexpr std::array kNames = {"failed-call",     "dropped-draw",  "silent-error", "agal-text",
                                 "undefined-value", "test-order",    "no-frame",     "never-shown",
                                 "unset-constant",  "nothing-drawn", "no-pixel",     "hidden-surfaces"};
  return kNames.at(static_cast<std::size_t>(rule));
}

std::string_view nameOfSeverity(LintSeverity severity) {
  constexpr std::array kNames = {"error", "warning", "note"};
  return kNames.at(static_cast<std::size_t>(severity));
}

LintSeverity severityOf(LintRule rule) {
  if (rule == LintRule::failedCall) return LintSeverity::error;
  return rule == LintRule::hiddenSurfaces || rule == LintRule::noPixel ? LintSeverity::note
                                                                       : LintSeverity::warning;
}

bool LintReport::passed() const {
  return std::all_of(findings.begin(), findings.end(), [](const LintFinding& finding) {
    return severityOf(finding.rule) == LintSeverity::note;
  });
}

std::string describe(const scene::Script& script, const LintFinding& finding) {
  std::string text = fmt::format(
      "{}: {}: ", finding.call != nullptr ? scene::describeCall(script, *finding.call) : script.name,
      nameOfSeverity(severityOf(finding.rule)));
  if (const std::optional<ProgramSpot>& spot = finding.spot) {
    text += fmt::format("{} program {}, token {} ({}): ", nameOf(spot->type), inQuotes(spot->id), spot->token,
                        spot->instruction);
  }
  text += finding.message;
  if (finding.callCount > 1) text += fmt::format("; and {} more like it", finding.callCount - 1);
  return fmt::format("{} [{}]", text, nameOfRule(finding.rule));
}

}  // namespace s3dref::oracle
