// Measures how many faults the ranges catch. Usage: s3dref_sharpness SUITE RECORDED_SCENES [PART_OF_A_NAME]
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "backends/registry.h"
#include "bench/sharpness/faults.h"
#include "bench/sharpness/specimen.h"
#include "bench/sharpness/suite_search.h"
#include "bench/sharpness/tuned_limits.h"
#include "scene/render.h"

namespace s3dref::sharpness {
namespace {

// A frame counts as faulty if this share of its pixels moved by more than these levels.
constexpr double kMovedShare = 0.001;
constexpr int kMovedLevels = 8;

struct Tally {
  int faulty = 0;
  int caughtByRanges = 0;
  int caughtUnpinned = 0;
  int caughtByLimits = 0;

  void add(bool byRanges, bool unpinned, bool byLimits) {
    ++faulty;
    caughtByRanges += byRanges ? 1 : 0;
    caughtUnpinned += unpinned ? 1 : 0;
    caughtByLimits += byLimits ? 1 : 0;
  }
  std::string cells() const {
    return fmt::format("{} | {} | {} | {}", faulty, caughtByRanges, caughtUnpinned, caughtByLimits);
  }
};

struct FaultRecord {
  Fault fault;
  Tally frames = {};
};

std::vector<FaultRecord> chosenFaults(std::string_view part) {
  std::vector<FaultRecord> records;
  for (const auto& group : {geometryFaults(), outputFaults(), textureFaults(), programFaults()}) {
    for (const Fault& fault : group) {
      if (fault.name.find(part) != std::string::npos) records.push_back({fault});
    }
  }
  if (records.empty()) throw std::invalid_argument(fmt::format("no fault's name contains '{}'", part));
  return records;
}

double movedShare(const BitmapData& faultless, const BitmapData& frame) {
  harness::DiffRules rules;
  rules.tolerance = kMovedLevels;
  const harness::ImageDifference difference = harness::compareImages({faultless}, {frame}, rules);
  return static_cast<double>(difference.differingPixels) / static_cast<double>(difference.comparedPixels);
}

// Prints the scene's row, and gives a line for each miss.
std::string runRecordedScene(const std::filesystem::path& folder, std::vector<FaultRecord>& records,
                             Tally& total) {
  scene::Script script = scene::loadScript(folder);
  const int last = scene::lastFrameOf(script);
  Specimen specimen(std::move(script), last);
  const TunedLimits limits(folder);
  const std::string name = folder.filename();
  Tally tally;
  std::string misses;
  for (FaultRecord& record : records) {
    const std::vector<BitmapData> frames = specimen.render(record.fault.filter);
    const double moved = movedShare(specimen.faultless().front(), frames.front());
    if (moved < kMovedShare) continue;
    const bool byRanges = specimen.rejects(frames);
    const bool unpinned = specimen.rejectsUnpinned(frames.front());
    const bool byLimits = limits.rejects(frames.front());
    for (Tally* sum : {&tally, &record.frames, &total}) sum->add(byRanges, unpinned, byLimits);
    if (!byRanges)
      misses += fmt::format("- {}: {} ({:.2f}% of the pixels moved)\n", name, record.fault.name, 100 * moved);
  }
  fmt::print("| {} | {:.1f}% | {} | {} | {} |\n", name, 100 * specimen.judgedShare(), tally.cells(),
             specimen.falseAlarms(), limits.rejects(specimen.faultless().front()) ? "fails" : "passes");
  std::fflush(stdout);
  return misses;
}

// Prints a row for each fault, and gives the number that no scene catches.
int runSuite(const std::filesystem::path& folder, const std::vector<FaultRecord>& records) {
  fmt::print(
      "\n| Fault | `conform` fails | Faulty frames | `check` catches | Unpinned | `meta.json` catches |\n"
      "| --- | --- | --- | --- | --- | --- |\n");
  SuiteSearch search(folder);
  int uncaught = 0;
  for (const auto& [fault, frames] : records) {
    const std::optional<std::string> scene = search.sceneThatCatches(fault);
    uncaught += scene ? 0 : 1;
    fmt::print("| {} | {} | {} |\n", fault.name, scene.value_or("NONE"), frames.cells());
    std::fflush(stdout);
  }
  return uncaught;
}

void measure(const std::filesystem::path& suite, const std::filesystem::path& recorded,
             std::string_view part) {
  std::vector<FaultRecord> records = chosenFaults(part);
  std::set<std::filesystem::path> folders;
  for (const auto& entry : std::filesystem::directory_iterator(recorded)) {
    if (exists(entry.path() / "meta.json")) folders.insert(entry.path());
  }
  if (folders.empty())
    throw std::invalid_argument(fmt::format("{}: no folder in it has a meta.json", recorded.string()));
  const backends::BackendFacts driver = backends::describeBackend("gl");
  fmt::print("On {}, {}\n\n", driver.name, driver.version);

  fmt::print(
      "| Scene | Judged | Faulty frames | `check` catches | Unpinned | `meta.json` catches "
      "| Pixels out of range with no fault | `meta.json` with no fault |\n"
      "| --- | --- | --- | --- | --- | --- | --- | --- |\n");
  Tally total;
  std::string misses;
  for (const std::filesystem::path& folder : folders) misses += runRecordedScene(folder, records, total);

  if (!misses.empty()) fmt::print("\n`check` misses:\n\n{}", misses);
  const int uncaught = runSuite(suite, records);

  const auto percent = [&](int count) { return 100.0 * count / std::max(1, total.faulty); };
  fmt::print(
      "\nThe suite catches {} of {} faults. Of {} faulty frames, {} ({:.1f}%) fail `check` with the GPU "
      "pinned. "
      "Unpinned, {} ({:.1f}%) fail or are inconclusive. The limits in `meta.json` catch {} ({:.1f}%).\n",
      std::ssize(records) - uncaught, records.size(), total.faulty, total.caughtByRanges,
      percent(total.caughtByRanges), total.caughtUnpinned, percent(total.caughtUnpinned),
      total.caughtByLimits, percent(total.caughtByLimits));
}

}  // namespace
}  // namespace s3dref::sharpness

int main(int argc, char** argv) try {
  if (argc < 3 || argc > 4)
    throw std::invalid_argument("usage: s3dref_sharpness SUITE RECORDED_SCENES [FAULT]");
  s3dref::sharpness::measure(argv[1], argv[2], argc > 3 ? argv[3] : "");
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
