#include "bench/sharpness/tally.h"

#include <fmt/format.h>

namespace s3dref::sharpness {

void Tally::Verdicts::add(harness::Status status) {
  failed += status == harness::Status::failed ? 1 : 0;
  inconclusive += status == harness::Status::inconclusive ? 1 : 0;
}

void Tally::add(const Outcome& outcome) {
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    if (outcome.movedShares[i] < kMovedShare) continue;
    Counts& counts = counts_[i];
    ++counts.faulty;
    counts.pinned.add(outcome.pinned);
    counts.unpinned.add(outcome.unpinned);
    counts.withLimits += outcome.exceedsLimits.has_value() ? 1 : 0;
    counts.beyondLimits += outcome.exceedsLimits.value_or(false) ? 1 : 0;
  }
}

std::string Tally::headings() {
  std::string text;
  for (const int levels : kMovedLevels) text += fmt::format(" Faulty at {} | Pinned | Unpinned |", levels);
  return text;
}

std::string Tally::cells() const {
  std::string text;
  for (const Counts& counts : counts_) {
    text += fmt::format(" {} |", counts.faulty);
    for (const Verdicts& verdicts : {counts.pinned, counts.unpinned})
      text += fmt::format(" {} + {} |", verdicts.failed, verdicts.inconclusive);
  }
  return text;
}

std::string Tally::headingsOfShares() {
  return " Scenes | Levels | Faulty frames | Pinned: failed | Inconclusive | Unpinned: failed | Inconclusive "
         "|"
         " Beyond `meta.json` |";
}

std::string Tally::rowsOfShares(const std::string& name) const {
  const auto share = [](int count, int of) {
    return of == 0 ? " |" : fmt::format(" {} ({:.1f}%) |", count, 100.0 * count / of);
  };
  std::string text;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const Counts& counts = counts_[i];
    text += fmt::format("| {} | {} | {} |", name, kMovedLevels[i], counts.faulty);
    for (const Verdicts& verdicts : {counts.pinned, counts.unpinned})
      text += share(verdicts.failed, counts.faulty) + share(verdicts.inconclusive, counts.faulty);
    text += share(counts.beyondLimits, counts.withLimits == counts.faulty ? counts.faulty : 0) + '\n';
  }
  return text;
}

}  // namespace s3dref::sharpness
