#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/pixel_rect.h"
#include "s3dref/bitmap_data.h"

// What any judge says of a case, and all that a report knows of it.
namespace s3dref::harness {

// Worst first; those up to `error` fail a run.
enum class Status : std::uint8_t {
  failed,
  inconclusive,  // nothing is out of range, but too little could be judged to pass it
  crashed,       // these three are a backend's
  timeout,
  garbled,
  fresh,  // "new": nothing is stored to compare it with
  fixed,  // it is listed as a known failure, but does not fail
  error,  // it could not be judged
  stale,
  known,
  open,  // it differs, in behaviour that GPUs leave open
  unsupported,
  updated,
  passed,
};

inline constexpr auto kStatusNames = std::to_array<std::string_view>(
    {"failed", "inconclusive", "crashed", "timeout", "garbled", "new", "fixed", "error", "stale", "known",
     "open", "unsupported", "updated", "passed"});

inline std::string_view nameOf(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }
inline bool isFailure(Status status) { return status <= Status::error; }

// Which differences become what is expected from now on.
enum class Update : std::uint8_t { none, missing, all };

// The report lays "expected" and "actual" over each other; other titles are only shown.
class Picture {
 public:
  Picture(std::string name, const BitmapData& image);
  Picture(std::string name, std::string encoded) : title(std::move(name)), base64_(std::move(encoded)) {}

  std::string base64Png() const;
  // Frees its memory. `folder` holds it from then on, as the file `name`.
  void setAside(std::shared_ptr<const std::filesystem::path> folder, const std::string& name);
  bool isSetAside() const { return folder_ != nullptr; }

  std::string title;

 private:
  std::string base64_;
  std::shared_ptr<const std::filesystem::path> folder_;
  std::filesystem::path file_;
};

// The evidence about one image of a case.
struct Exhibit {
  std::string title;
  std::map<std::string, double> figures = {};  // by their names in JSON
  std::optional<raster::PixelRect> boundingBox = std::nullopt;
  std::vector<Picture> pictures = {};
};

// How a backend failed; see conform/way.h.
struct Way {
  std::set<std::string> faults = {};  // words for all but pixels, such as "no-frame"
  std::int64_t frames = 0;            // that have pixels out of range
  std::int64_t pixels = 0;
  std::int64_t levels = 0;  // the largest excess

  bool operator==(const Way&) const = default;
};

// With its 99% confidence interval.
struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

// What `bench` measured of a case.
struct Timing {
  std::string sceneHash;
  bool isFromOutside = false;
  bool counts = true;               // not with a wrong frame
  std::vector<double> rounds = {};  // milliseconds a frame, in each
  Estimate milliseconds = {};
  std::optional<Estimate> speed = std::nullopt;  // the other's time over this
};

struct CaseResult {
  Status status = Status::passed;
  std::vector<std::string> messages = {};
  std::vector<Exhibit> exhibits = {};
  std::string description = {};
  std::optional<double> judgedShare = std::nullopt;  // of its pixels, if it was judged by ranges
  std::optional<double> narrowShare = std::nullopt;  // of its drawn pixels, likewise
  std::vector<std::string> warnings = {};            // such as a dropped draw; they do not change the status
  Way way = {};
  bool judged = true;  // not if the scene is unsupported or absent, whatever the known failures make of that
  std::string accept = {};  // for a shell; makes what was found the expected, if a command can
  std::optional<Timing> timing = std::nullopt;
  // The runner fills in these.
  std::string name = {};
  std::string command = {};  // for a shell; runs this case alone
  double seconds = 0;
};

// Part `index` of `count`, from 1.
struct Shard {
  int index = 1;
  int count = 1;
};

// What decides a run's verdicts, such as its "options" or a hash of its "scenes". Shards must agree on it.
using MadeFrom = std::map<std::string, std::string>;

// Over the cases that have one.
struct MeanShare {
  void add(std::optional<double> share);
  std::optional<double> mean() const;

  double sum = 0;
  std::size_t count = 0;
};

struct SuiteResults {
  std::string command;  // such as "test"
  std::string subject;  // what it was run on
  Shard shard = {};
  std::string selection = {};  // a hash of the cases' names, the same in each shard of a run
  std::array<std::size_t, kStatusNames.size()> counts = {};
  std::vector<CaseResult> cases = {};  // by name; those that passed may be left out
  std::string backend = {};            // "NAME, VERSION" of the one that was judged, if any
  MadeFrom madeFrom = {};
  std::size_t judgedCases = 0;
  MeanShare judgedShare = {};
  MeanShare narrowShare = {};

  // Counts a case, whether or not it is kept.
  void tally(const CaseResult& result);
  std::size_t count(Status status) const { return counts[static_cast<std::size_t>(status)]; }
  std::size_t total() const;
  std::size_t failures() const;
  // The geometric mean over the cases that have one.
  std::optional<Estimate> meanSpeed() const;
  // Never so of one shard among others, which may have judged something.
  bool judgedNothing() const { return judgedCases == 0 && shard.count == 1; }
  bool passed() const { return failures() == 0 && !judgedNothing(); }
};

// The key of MadeFrom for the other side of Timing::speed.
inline constexpr const char* kComparedWith = "other side";
inline constexpr std::string_view kNothingJudged = "no scene was judged";
inline constexpr std::string_view kListedButAbsent =
    "it is among the known failures, but there is no such scene";

// Keeps a report small enough to open, and a run within memory. Once their share is spent, the pictures of
// failures are set aside, and those of other cases dropped.
class PictureBudget {
 public:
  void charge(CaseResult& result);

 private:
  std::size_t forFailures_ = std::size_t{48} << 20;
  std::size_t forOthers_ = std::size_t{8} << 20;
  std::shared_ptr<const std::filesystem::path> scratch_;
  std::size_t setAside_ = 0;
};

// Whether a report shows a picture of this size even though nothing is wrong with it.
inline bool isSmallEnoughToShow(const BitmapData& image) {
  return image.pixels.size() <= std::size_t{512} * 512;
}

// "2.41 times as fast (2.35 to 2.47)", for that `unit`.
std::string describe(const Estimate& estimate, std::string_view unit);

// Rounded down, so that "100%" means all.
std::string asPercentage(double share);

}  // namespace s3dref::harness
