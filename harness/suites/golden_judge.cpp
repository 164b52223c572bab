#include "harness/suites/golden_judge.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <stdexcept>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "harness/run/fingerprint.h"
#include "harness/run/image_judge.h"
#include "harness/suites/discovery.h"
#include "harness/suites/draw_list.h"
#include "harness/suites/goldens.h"
#include "s3dref/enum_names.h"
#include "scene/cut/warnings.h"
#include "scene/format/project_files.h"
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
  GoldenComparison(const scene::Script& script, const Case& subject, Update update, bool isRecorded)
      : script_(script),
        files_(script.name, script.limits),
        subject_(subject),
        update_(update == Update::all),
        storesMissing_(update != Update::none),
        isRecorded_(isRecorded) {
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

  // `accept` is the command that would store the frames.
  CaseResult conclude(const std::string& accept) {
    compareFrameCount();
    const std::vector<std::filesystem::path> surplus = surplusImages();
    const bool isNew = changes_ == 0 && surplus.empty() && !absent_.empty();
    update_ = update_ || (isNew && storesMissing_);
    for (const std::filesystem::path& file : absent_) {
      noteChange(fmt::format(fmt::runtime(update_ ? "created {}" : "the golden {} is missing"),
                             file.filename().string()));
    }
    const auto obstacle = changes_ > 0 ? scene::whyNoDrawShows(script_) : std::nullopt;
    if (obstacle && update_)
      return {Status::failed, {"no golden is stored, as " + *obstacle}, std::move(result_.exhibits)};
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
    if (isRecorded_ && (update_ || changes_ > 0)) compareDraws();
    if (result_.messages.empty()) return std::move(result_);
    if (update_) store(surplus);
    result_.status = update_ ? Status::updated : isNew ? Status::fresh : Status::failed;
    if (!update_ && !obstacle) result_.accept = accept;
    return std::move(result_);
  }

 private:
  void tell(std::string message) { result_.messages.push_back(std::move(message)); }

  void noteChange(std::string message) {
    if (++changes_ <= kMaxChangesTold) tell(std::move(message));
  }

  // The calls explain a failure, but cause none.
  void compareDraws() {
    std::string now = listDraws(script_);
    const std::string before = exists(files_.draws()) ? readTextFile(files_.draws(), script_.limits) : "";
    if (isDrawList(before)) {
      const std::vector<std::string> change = firstChangeOfDraws(before, now);
      if (change.empty()) return;
      // After the first message, which sums the case up.
      result_.messages.insert(result_.messages.begin() + (changes_ > 0 ? 1 : 0), change.begin(),
                              change.end());
    } else if (update_) {
      tell("created " + files_.draws().filename().string());
    }
    newDraws_ = std::move(now);
  }

  // Nothing if the golden is missing, or is damaged and about to be replaced.
  std::optional<ExactImage> readGolden(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file)) {
      absent_.push_back(file);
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
    if (const auto golden = readGolden(files_.image(index))) {
      const DiffRules exact;
      verdict = ImageJudge{exact, subject_.threads,
                           show ? ShowPictures::ifFailedOrSmall : ShowPictures::never}(*golden, actual);
      if (!verdict.passed) noteChange(title + ": " + verdict.message);
    } else if (show) {
      verdict.exhibit.pictures = {{"actual", actual.rounded}};
    }
    if (!verdict.passed && (update_ || (storesMissing_ && changes_ == 0)))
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
    if (!stored_ && !rendered_.frames.empty()) absent_.push_back(files_.hashes());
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
    if (!newDraws_.empty()) updateFile(files_.draws(), newDraws_);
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
  bool storesMissing_;
  bool isRecorded_;
  std::vector<std::filesystem::path> absent_;
  std::string newDraws_;
  std::optional<GoldenHashes> stored_;
  GoldenHashes rendered_;
  std::vector<std::pair<int, std::vector<std::uint8_t>>> newImages_;
  CaseResult result_;
  std::size_t changes_ = 0;
  std::size_t failedShown_ = 0;
};

CaseResult judgeAgainstGoldens(GoldenTest test, const std::filesystem::path& file, const Case& subject,
                               const std::string& accept) {
  test.load.threads = test.replay.engineOptions.threads = subject.threads;
  test.replay.readDepthStencil = true;
  std::vector<std::string> warnings;
  const bool isRecorded = test.record && scene::isRecipe(file);
  scene::Script script;
  try {
    script = isRecorded ? test.record(file, warnings) : scene::loadScript(file, test.load);
  } catch (const FileError& error) {
    return {.status = Status::error, .messages = {error.what()}, .warnings = warnings};
  }
  if (scene::showsNothing(script)) {
    throw FileError(file, "tests nothing: it has no frame and no \"throws\"");
  }
  GoldenComparison comparison(script, subject, test.update, isRecorded);
  CaseResult result;
  try {
    scene::replay(script, test.replay, comparison);
    result = comparison.conclude(accept);
    std::ranges::move(scene::warningsOf(script), std::back_inserter(result.warnings));
  } catch (const scene::CallFailure& error) {
    result = {Status::failed, {error.what()}};
  } catch (const SceneError& limit) {
    result = {Status::error, {limit.what()}};
  }
  result.warnings.insert(result.warnings.begin(), warnings.begin(), warnings.end());
  result.description = script.description;
  return result;
}

struct Orphan {
  std::vector<std::string> words;  // that select it alone
  bool isOurs = false;
};

CaseResult judgeOrphan(const std::filesystem::path& file, bool isOurs, Update update,
                       const std::string& accept) {
  if (!isOurs)
    return {.status = Status::stale, .messages = {fmt::format("it {}", kNotOurs)}, .judged = false};
  if (update != Update::all)
    return {.status = Status::failed,
            .messages = {"this golden has no scene; --update removes it"},
            .accept = accept};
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
  // The cases of one path are named from there, and those of several as they were given.
  const bool isOnePath = test.paths.size() == 1;
  std::filesystem::path folder;
  std::set<std::string> names;
  std::vector<std::string> subjects;
  const auto orphans = std::make_shared<std::map<std::string, Orphan>>();
  for (const std::filesystem::path& path : test.paths) {
    const SceneList scenes = findScenes(path, limits);
    const auto caseOf = [&](const std::string& name) {
      return isOnePath ? name : withForwardSlashes(scenes.folder / name);
    };
    if (isOnePath) folder = scenes.folder;
    subjects.push_back(withForwardSlashes(path));
    for (const std::string& name : scenes.names) names.insert(caseOf(name));
    const std::vector<std::string> lone =
        scenes.folder == path ? findOrphans(scenes) : std::vector<std::string>();
    if (scenes.names.empty() && lone.empty())
      throw std::invalid_argument(fmt::format("found nothing to judge in {}", path.string()));
    for (const std::string& name : lone) {
      // Decided now, while the hashes that vouch for a picture are still there.
      (*orphans)[caseOf(name)] = {
          {"test", asArgument(path), "--filter", name},
          isListedGolden(path / name, limits) && isWrittenAsGolden(path / name, limits)};
    }
  }
  const auto reproduce = [test, orphans, folder](const std::string& name) {
    if (orphans->contains(name)) return orphans->at(name).words;
    std::vector<std::string> words = {"test", asArgument(folder / name)};
    words.insert(words.end(), test.optionWords.begin(), test.optionWords.end());
    return words;
  };
  const auto judge = [test, orphans, folder, reproduce](const Case& subject) {
    const std::filesystem::path file = folder / subject.name;
    const std::string accept = shellCommand(reproduce(subject.name)) + " --update";
    return orphans->contains(subject.name)
               ? judgeOrphan(file, orphans->at(subject.name).isOurs, test.update, accept)
               : judgeAgainstGoldens(test, file, subject, accept);
  };
  Suite suite{"test",   fmt::format("{}", fmt::join(subjects, " ")), {names.begin(), names.end()}, {}, judge,
              reproduce};
  std::size_t ours = 0;
  for (const auto& [name, orphan] : *orphans) {
    suite.leftovers.push_back(name);
    ours += orphan.isOurs ? 1 : 0;
  }
  std::string& options = suite.madeFrom["options"];
  options =
      fmt::format("--order {}", test.replay.order ? s3dref::nameOf(*test.replay.order) : "of the scene");
  suite.fingerprints["scenes"] = [load = test.load, limits, folder](const std::string& name) {
    return scene::isRecipe(folder / name) ? fingerprintOfFile(folder / name, limits)
                                          : fingerprintOfScene(folder / name, load);
  };
  // Shards that update change the goldens under each other, and no verdict of theirs rests on them.
  if (test.update != Update::none) {
    options += test.update == Update::all ? " --update" : " --update-missing";
    return suite;
  }
  suite.madeFrom["goldens with no scene"] = std::to_string(ours);
  suite.fingerprints["goldens"] = [limits, folder](const std::string& name) {
    return GoldenFiles(folder / name, limits).fingerprint();
  };
  return suite;
}

}  // namespace s3dref::harness
