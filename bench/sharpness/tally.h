#pragma once

#include <array>
#include <optional>
#include <string>

#include "harness/run/result.h"

namespace s3dref::sharpness {

// A frame is faulty if this share of its pixels moved by more than so many levels. Each is counted apart.
inline constexpr double kMovedShare = 0.001;
inline constexpr std::array kMovedLevels{8, 4};

// What became of a frame that was drawn with a fault.
struct Outcome {
  std::array<double, kMovedLevels.size()> movedShares{};
  harness::Status pinned = harness::Status::passed;
  harness::Status unpinned = harness::Status::passed;
  std::optional<bool> exceedsLimits = std::nullopt;  // none if the scene has no meta.json
};

// Counts of faulty frames, as cells of Markdown tables.
class Tally {
 public:
  void add(const Outcome& outcome);

  static std::string headings();
  std::string cells() const;

  static std::string headingsOfShares();
  // A row for each of kMovedLevels.
  std::string rowsOfShares(const std::string& name) const;

 private:
  struct Verdicts {
    int failed = 0;
    int inconclusive = 0;

    void add(harness::Status status);
  };
  struct Counts {
    int faulty = 0;
    Verdicts pinned = {};
    Verdicts unpinned = {};
    int withLimits = 0;
    int beyondLimits = 0;
  };

  std::array<Counts, kMovedLevels.size()> counts_;
};

}  // namespace s3dref::sharpness
