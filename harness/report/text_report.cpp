#include "harness/report/text_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace s3dref::harness {

std::string resultsAsText(const SuiteResults& results) {
  std::string text;
  for (const bool failures : {false, true}) {
    for (const CaseResult& result : results.cases) {
      const bool simplyPassed = result.status == Status::passed && result.warnings.empty() && !result.timing;
      if (simplyPassed || isFailure(result.status) != failures) continue;
      text += fmt::format("{:<7} {}\n", nameOf(result.status), asPrintable(result.name));
      for (const std::string& message : result.messages)
        text += fmt::format("        {}\n", asPrintable(message));
      for (const std::string& warning : result.warnings)
        text += fmt::format("        warning: {}\n", asPrintable(warning));
      if (failures) text += fmt::format("        $ {}\n", asPrintable(result.command));
      if (!result.accept.empty())
        text += fmt::format("        to accept it: {}\n", asPrintable(result.accept));
    }
  }
  return text + countsAsText(results) + '\n';
}

std::string countsAsText(const SuiteResults& results) {
  std::vector<std::string> counts;
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    if (results.counts[i] == 0 && static_cast<Status>(i) != Status::passed) continue;
    const bool isNoun = static_cast<Status>(i) == Status::error || static_cast<Status>(i) == Status::timeout;
    counts.push_back(fmt::format("{} {}{}", results.counts[i], kStatusNames[i],
                                 isNoun && results.counts[i] > 1 ? "s" : ""));
  }
  std::string text = fmt::format("{}", fmt::join(counts, ", "));
  if (results.shard.count > 1)
    text += fmt::format(" in shard {}/{}", results.shard.index, results.shard.count);
  if (!results.backend.empty()) text += " on " + asPrintable(results.backend);
  if (const std::optional<double> share = results.judgedShare.mean())
    text += fmt::format("; {} of the pixels were judged", asPercentage(*share));
  if (const std::optional<double> share = results.narrowShare.mean())
    text += fmt::format(", and {} of the drawn ones narrowly", asPercentage(*share));
  if (const auto other = results.madeFrom.find(kComparedWith); other != results.madeFrom.end()) {
    if (const std::optional<Estimate> speed = results.meanSpeed())
      text += fmt::format("; {} in the mean", describe(*speed, "times as fast"));
    text += ", against " + asPrintable(other->second);
  }
  const auto warned =
      std::ranges::count_if(results.cases, [](const CaseResult& result) { return !result.warnings.empty(); });
  if (warned > 0) text += fmt::format("; {} with warnings", warned);
  if (results.judgedNothing()) text += fmt::format("\nfailed: {}", kNothingJudged);
  return text;
}

std::string asPrintable(std::string_view text) {
  std::string printable;
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7F') {
      printable += fmt::format("\\x{:02x}", int{letter});
    } else {
      printable += letter;
    }
  }
  return printable;
}

}  // namespace s3dref::harness
