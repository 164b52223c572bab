// Measures how many faults the ranges catch. Usage: s3dref_sharpness SUITE PART_OF_A_FAULT'S_NAME FOLDER...
// Each FOLDER has recorded scenes in its subfolders.
#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <set>
#include <span>

#include "backends/registry.h"
#include "bench/sharpness/faults.h"
#include "bench/sharpness/specimen.h"
#include "bench/sharpness/suite_search.h"
#include "bench/sharpness/tally.h"
#include "bench/sharpness/tuned_limits.h"
#include "scene/render.h"

namespace s3dref::sharpness {
namespace {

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

double movedShare(const BitmapData& faultless, const BitmapData& frame, int levels) {
  harness::DiffRules rules;
  rules.tolerance = levels;
  const harness::ImageDifference difference = harness::compareImages({faultless}, {frame}, rules);
  return static_cast<double>(difference.differingPixels) / static_cast<double>(difference.comparedPixels);
}

void printHeadings(const std::string& headings) {
  fmt::print("\n|{}\n|", headings);
  for (auto columns = std::ranges::count(headings, '|'); columns > 0; --columns) fmt::print(" --- |");
  fmt::print("\n");
}

// A verdict that the frame gets with no fault too has caught nothing.
harness::Status beyond(harness::Status faultless, harness::Status status) {
  return status < faultless ? status : harness::Status::passed;
}

// Prints the scene's row, and gives a line for each frame that does not fail.
std::string runRecordedScene(const std::filesystem::path& folder, std::vector<FaultRecord>& records,
                             Tally& ofGroup, Tally& total) {
  scene::Script script = scene::loadScript(folder);
  const int last = scene::lastFrameOf(script);
  Specimen specimen(std::move(script), last);
  std::optional<TunedLimits> limits;
  if (exists(folder / "meta.json")) limits.emplace(folder);
  const BitmapData& faultless = specimen.faultless().front();
  const harness::Status pinned = specimen.pinnedVerdict(faultless);
  const harness::Status unpinned = specimen.unpinnedVerdict(faultless);
  const std::string name = folder.filename();
  Tally tally;
  std::string misses;
  for (FaultRecord& record : records) {
    const BitmapData frame = specimen.render(record.fault.filter).front();
    if (frame == faultless) continue;
    Outcome outcome;
    std::ranges::transform(kMovedLevels, outcome.movedShares.begin(),
                           [&](int levels) { return movedShare(faultless, frame, levels); });
    if (std::ranges::max(outcome.movedShares) < kMovedShare) continue;
    outcome.pinned = beyond(pinned, specimen.pinnedVerdict(frame));
    outcome.unpinned = beyond(unpinned, specimen.unpinnedVerdict(frame));
    if (limits) outcome.exceedsLimits = limits->rejects(frame);
    for (Tally* sum : {&tally, &record.frames, &ofGroup, &total}) sum->add(outcome);
    if (outcome.pinned == harness::Status::failed && outcome.unpinned == harness::Status::failed) continue;
    misses += fmt::format("| {} | {} | {} | {} |", name, record.fault.name, nameOf(outcome.pinned),
                          nameOf(outcome.unpinned));
    for (const double share : outcome.movedShares) misses += fmt::format(" {:.2f}% |", 100 * share);
    misses += '\n';
  }
  fmt::print("| {} | {:.1f}% |{} {} | {}, {}{} |\n", name, 100 * specimen.judgedShare(), tally.cells(),
             specimen.falseAlarms(), nameOf(pinned), nameOf(unpinned),
             limits && limits->rejects(faultless) ? "; beyond `meta.json`" : "");
  std::fflush(stdout);
  return misses;
}

// Prints a row for each fault, and gives the number that no scene catches.
int runSuite(const std::filesystem::path& folder, const std::vector<FaultRecord>& records) {
  printHeadings(" Fault | `conform` fails |" + Tally::headings());
  SuiteSearch search(folder);
  int uncaught = 0;
  for (const auto& [fault, frames] : records) {
    const std::optional<std::string> scene = search.sceneThatCatches(fault);
    uncaught += scene ? 0 : 1;
    fmt::print("| {} | {} |{}\n", fault.name, scene.value_or("NONE"), frames.cells());
    std::fflush(stdout);
  }
  return uncaught;
}

std::set<std::filesystem::path> recordedScenesIn(const std::filesystem::path& group) {
  std::set<std::filesystem::path> folders;
  for (const auto& entry : std::filesystem::directory_iterator(group)) {
    if (exists(entry.path() / "scene.json")) folders.insert(entry.path());
  }
  if (folders.empty())
    throw std::invalid_argument(fmt::format("{}: no folder in it has a scene.json", group.string()));
  return folders;
}

void measure(const std::filesystem::path& suite, std::string_view part, std::span<char*> groups) {
  std::vector<FaultRecord> records = chosenFaults(part);
  const backends::BackendFacts driver = backends::describeBackend("gl");
  fmt::print("On {}, {}. Verdicts of `check` are counted as failed + inconclusive.\n", driver.name,
             driver.version);

  printHeadings(" Scene | Judged |" + Tally::headings() + " No fault: pixels left out | Its verdicts |");
  Tally total;
  std::string misses;
  std::string shares;
  for (const std::filesystem::path group : groups) {
    Tally ofGroup;
    for (const std::filesystem::path& folder : recordedScenesIn(group))
      misses += runRecordedScene(folder, records, ofGroup, total);
    shares += ofGroup.rowsOfShares(group.filename());
  }

  std::string headings = " Not failed, in | Fault | Pinned | Unpinned |";
  for (const int levels : kMovedLevels) headings += fmt::format(" Moved by over {} |", levels);
  printHeadings(headings);
  fmt::print("{}", misses);
  printHeadings(Tally::headingsOfShares());
  fmt::print("{}{}", shares, groups.size() > 1 ? total.rowsOfShares("all") : "");

  const int uncaught = runSuite(suite, records);
  fmt::print("\nThe suite catches {} of {} faults.\n", std::ssize(records) - uncaught, records.size());
}

}  // namespace
}  // namespace s3dref::sharpness

int main(int argc, char** argv) try {
  if (argc < 4) throw std::invalid_argument("usage: s3dref_sharpness SUITE PART_OF_A_FAULT'S_NAME FOLDER...");
  s3dref::sharpness::measure(argv[1], argv[2], {argv + 3, argv + argc});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
