#include "harness/suites/golden_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <optional>
#include <set>
#include <stdexcept>

#include "base/os/files.h"
#include "harness/run/fingerprint.h"
#include "harness/run/image_judge.h"
#include "harness/suites/discovery.h"
#include "harness/suites/goldens.h"
#include "s3dref/enum_names.h"
#include "scene/cut/warnings.h"
#include "scene/play/frame_hash.h"

namespace s3dref::harness {
namespace {

// A long scene can go wrong in every frame; the first few say enough.
constexpr std::size_t kMaxChangesTold = 12;
constexpr std::size_t kMaxFramesShown = 4;

constexpr const char* kNotOurs =
    "is named like a golden, but is not known to be s3dref's, so it is left alone";

FrameHashes hashesOfFrame(const scene::DepthStencil& buffer) {
  if (buffer.samples.empty()) return {};
  return {scene::depthHash(buffer.width, buffer.height, buffer.samples),
          scene::stencilHash(buffer.width, buffer.height, buffer.samples)};
}

// Lists how one scene's replay departs from its goldens. Nothing is written before the replay has ended
// well, so a scene that fails keeps the goldens it had.
class GoldenComparison : public scene::ReplayListener {
 public:
  GoldenComparison(const scene::Script& script, const Case& subject, bool update)
      : script_(script), files_(script.name, script.limits), subject_(subject), update_(update) {
    try {
      if (files_.hasHashes()) stored_ = files_.readHashes();
    } catch (const FileError& error) {
      if (!update_ || script.frameCount == 0) throw;  // with no frame, nothing would take its place
      noteChange(error.what());
    }
  }

  bool wantsFrame(int /*index*/) override { return true; }

  void frame(scene::Frame&& frame) override {
    const std::string title = fmt::format("frame {}", frame.index);
    rendered_.frames.push_back(hashesOfFrame(frame.depthStencil));
    if (frame.image.pixels.empty())
      throw std::runtime_error(title + " has no pixels: there is no back buffer");
    compareColour(frame.index, title, {std::move(frame.image)});
    if (!stored_ || rendered_.frames.size() > stored_->frames.size()) return;
    compareHash(title, "depth", stored_->frames[frame.index].depth, rendered_.frames.back().depth);
    compareHash(title, "stencil", stored_->frames[frame.index].stencil, rendered_.frames.back().stencil);
  }

  CaseResult conclude() {
    compareFrameCount();
    if (const auto cause = update_ && changes_ > 0 ? scene::whyNoDrawShows(script_) : std::nullopt)
      return {Status::failed, {"no golden is stored, as " + *cause}, std::move(result_.exhibits)};
    const std::vector<std::filesystem::path> surplus = surplusImages();
    const bool otherRules = stored_ && stored_->rulesRevision != kRulesRevision;
    if (changes_ > kMaxChangesTold) tell(fmt::format("and {} more", changes_ - kMaxChangesTold));
    if (otherRules && (changes_ > 0 || update_)) {
      tell(fmt::format("the goldens were made under rules revision {}, and this s3dref has revision {}",
                       stored_->rulesRevision, kRulesRevision));
    }
    for (const std::filesystem::path& file : surplus) {
      tell(fmt::format(
          fmt::runtime(update_ ? "removed {}" : "{} is the golden of no frame; --update removes it"),
          file.filename().string()));
    }
    if (result_.messages.empty()) return std::move(result_);
    if (update_) store(surplus);
    result_.status = update_ ? Status::updated : Status::failed;
    return std::move(result_);
  }

 private:
  void tell(std::string message) { result_.messages.push_back(std::move(message)); }

  void noteChange(std::string message) {
    if (++changes_ <= kMaxChangesTold) tell(std::move(message));
  }

  void noteAbsent(const std::string& prefix, const std::filesystem::path& file) {
    noteChange(
        fmt::format(fmt::runtime(update_ ? "{}created {}" : "{}the golden {} is missing; --update writes it"),
                    prefix, file.filename().string()));
  }

  // Nothing if the golden is missing, or is damaged and about to be replaced.
  std::optional<ExactImage> readGolden(const std::filesystem::path& file, const std::string& title) {
    if (!std::filesystem::exists(file)) {
      noteAbsent(title + ": ", file);
      return std::nullopt;
    }
    try {
      return decodePngExactly(readFile(file, script_.limits), file, script_.limits);
    } catch (const FileError& error) {
      if (!update_) throw;
      noteChange(error.what());
      return std::nullopt;
    }
  }

  void compareColour(int index, const std::string& title, const ExactImage& actual) {
    const bool hasRoom = failedShown_ < kMaxFramesShown;
    const bool show = subject_.wantPictures && hasRoom;
    ImageVerdict verdict;
    if (const auto golden = readGolden(files_.image(index), title)) {
      const DiffRules exact;
      verdict = ImageJudge{exact, subject_.threads,
                           show ? ShowPictures::ifFailedOrSmall : ShowPictures::never}(*golden, actual);
      if (!verdict.passed) noteChange(title + ": " + verdict.message);
    } else if (show) {
      verdict.exhibit.pictures = {{"actual", actual.rounded}};
    }
    if (!verdict.passed && update_)
      newImages_.emplace_back(index, encodePng(actual.rounded, PngEffort::small));

    // Frames that fail are shown or, while there is none, the latest.
    if (failedShown_ == 0) result_.exhibits.clear();
    if (verdict.passed ? failedShown_ > 0 : !hasRoom) return;
    if (verdict.passed) verdict.exhibit.figures.clear();
    failedShown_ += verdict.passed ? 0 : 1;
    verdict.exhibit.title = title;
    result_.exhibits.push_back(std::move(verdict.exhibit));
  }

  void compareHash(const std::string& title, const char* buffer, const std::string& stored,
                   const std::string& rendered) {
    if (stored == rendered) return;
    noteChange(fmt::format("{}: the {} buffer differs: its hash is {}, and the stored one {}", title, buffer,
                           rendered.empty() ? "absent" : rendered, stored.empty() ? "absent" : stored));
  }

  void compareFrameCount() {
    if (!stored_ && !rendered_.frames.empty()) noteAbsent("", files_.hashes());
    if (!stored_ || stored_->frames.size() == rendered_.frames.size()) return;
    noteChange(fmt::format("the number of frames is {}, and that of the goldens {}", rendered_.frames.size(),
                           stored_->frames.size()));
  }

  std::vector<std::filesystem::path> surplusImages() {
    std::vector<std::filesystem::path> surplus;
    const int storedCount = stored_ ? static_cast<int>(stored_->frames.size()) : 0;
    for (int index = static_cast<int>(rendered_.frames.size());; ++index) {
      const std::filesystem::path file = files_.image(index);
      if (!exists(file)) {
        if (index >= storedCount) return surplus;
      } else if (isWrittenAsGolden(file, script_.limits)) {
        surplus.push_back(file);
      } else {
        result_.warnings.push_back(fmt::format("{} {}", file.filename().string(), kNotOurs));
      }
    }
  }

  void store(const std::vector<std::filesystem::path>& surplus) const {
    for (const auto& [index, png] : newImages_) updateFile(files_.image(index), png);
    for (const std::filesystem::path& file : surplus) std::filesystem::remove(file);
    if (rendered_.frames.empty()) {
      std::filesystem::remove(files_.hashes());
    } else if (stored_ != rendered_) {
      files_.writeHashes(rendered_);
    }
  }

  const scene::Script& script_;
  GoldenFiles files_;
  const Case& subject_;
  bool update_;
  std::optional<GoldenHashes> stored_;
  GoldenHashes rendered_;
  std::vector<std::pair<int, std::vector<std::uint8_t>>> newImages_;
  CaseResult result_;
  std::size_t changes_ = 0;
  std::size_t failedShown_ = 0;
};

CaseResult judgeAgainstGoldens(GoldenTest test, const std::filesystem::path& file, const Case& subject) {
  test.load.threads = test.replay.engineOptions.threads = subject.threads;
  test.replay.readDepthStencil = true;
  const scene::Script script = scene::loadScript(file, test.load);
  if (scene::showsNothing(script)) {
    throw FileError(file, "tests nothing: it has no frame and no \"throws\"");
  }
  GoldenComparison comparison(script, subject, test.update);
  CaseResult result;
  try {
    scene::replay(script, test.replay, comparison);
    result = comparison.conclude();
    std::ranges::move(scene::warningsOf(script), std::back_inserter(result.warnings));
  } catch (const scene::CallFailure& error) {
    result = {Status::failed, {error.what()}};
  } catch (const SceneError& limit) {
    result = {Status::error, {limit.what()}};
  }
  result.description = script.description;
  return result;
}

CaseResult judgeOrphan(const std::filesystem::path& file, bool isOurs, bool update) {
  if (!isOurs)
    return {.status = Status::stale, .messages = {fmt::format("it {}", kNotOurs)}, .judged = false};
  if (!update) return {Status::failed, {"this golden has no scene; --update removes it"}};
  std::filesystem::remove(file);
  return {Status::updated, {"removed, as it has no scene"}};
}

std::vector<std::string> findOrphans(const SceneList& scenes) {
  const auto hasScene = [&](std::string_view stem) {
    const std::string prefix = std::string(stem) + '.';
    for (auto name = std::lower_bound(scenes.names.begin(), scenes.names.end(), prefix);
         name != scenes.names.end() && name->starts_with(prefix); ++name) {
      if (name->rfind('.') == stem.size()) return true;
    }
    return false;
  };
  std::vector<std::string> orphans;
  forEachFileBelow(scenes.folder, [&](std::string name) {
    const auto stem = sceneStemOfGolden(name);
    if (stem && !hasScene(*stem)) orphans.push_back(std::move(name));
  });
  return orphans;
}

}  // namespace

Suite goldenSuite(const GoldenTest& test) {
  const Limits limits{test.load.limitFactor};
  SceneList scenes = findScenes(test.path, limits);
  const bool isFolder = scenes.folder == test.path;
  std::vector<std::string> orphans = isFolder ? findOrphans(scenes) : std::vector<std::string>();
  // Decided now, while the hashes that vouch for a picture are still there.
  std::set<std::string> ours;
  for (const std::string& name : orphans) {
    if (isListedGolden(scenes.folder / name, limits) && isWrittenAsGolden(scenes.folder / name, limits))
      ours.insert(name);
  }
  const auto isOrphan = [isFolder](const std::string& name) { return isFolder && sceneStemOfGolden(name); };
  const auto judge = [test, isOrphan, ours, folder = scenes.folder](const Case& subject) {
    const std::filesystem::path file = folder / subject.name;
    return isOrphan(subject.name) ? judgeOrphan(file, ours.contains(subject.name), test.update)
                                  : judgeAgainstGoldens(test, file, subject);
  };
  const auto reproduce = [test, isOrphan, folder = scenes.folder](const std::string& name) {
    if (isOrphan(name)) return std::vector<std::string>{"test", asArgument(folder), "--filter", name};
    std::vector<std::string> words = {"test", asArgument(folder / name)};
    words.insert(words.end(), test.optionWords.begin(), test.optionWords.end());
    return words;
  };
  Suite suite{"test", test.path.string(), std::move(scenes.names), std::move(orphans), judge, reproduce};
  std::string& options = suite.madeFrom["options"];
  options =
      fmt::format("--order {}", test.replay.order ? s3dref::nameOf(*test.replay.order) : "of the scene");
  suite.fingerprints["scenes"] = [load = test.load, folder = scenes.folder](const std::string& name) {
    return fingerprintOfScene(folder / name, load);
  };
  // Shards that update change the goldens under each other, and no verdict of theirs rests on them.
  if (test.update) {
    options += " --update";
    return suite;
  }
  suite.madeFrom["goldens with no scene"] = std::to_string(ours.size());
  suite.fingerprints["goldens"] = [limits, folder = scenes.folder](const std::string& name) {
    return GoldenFiles(folder / name, limits).fingerprint();
  };
  return suite;
}

}  // namespace s3dref::harness
