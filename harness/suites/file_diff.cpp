#include "harness/suites/file_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <stdexcept>

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/parallel.h"
#include "harness/run/fingerprint.h"
#include "harness/run/image_judge.h"
#include "harness/suites/discovery.h"
#include "scene/play/frame_hash.h"

namespace s3dref::harness {
namespace {

using PathPair = std::array<std::filesystem::path, 2>;  // expected and actual

ImageVerdict judgeFilePair(const PathPair& paths, const ImageJudge& judge, Limits limits) {
  std::array<std::vector<std::uint8_t>, 2> files;
  forEachInParallel(2, judge.threads, [&](std::size_t i) { files[i] = readFile(paths[i], limits); });
  // Copies of one file are still decoded, once: a file that is damaged, or no picture, is no pass.
  const std::size_t distinct = files[0] == files[1] ? 1 : 2;
  std::array<ExactImage, 2> images;
  forEachInParallel(distinct, judge.threads,
                    [&](std::size_t i) { images[i] = decodeImageExactly(files[i], paths[i], limits); });
  return judge(images[0], images[distinct - 1]);
}

CaseResult resultOfPair(ImageVerdict& verdict) {
  CaseResult result{verdict.passed ? Status::passed : Status::failed, {verdict.message}};
  result.exhibits.push_back(std::move(verdict.exhibit));
  return result;
}

std::vector<std::string> wordsToDiff(const FileDiff& diff, const PathPair& paths) {
  std::vector<std::string> words = {"diff", asArgument(paths[0]), asArgument(paths[1])};
  words.insert(words.end(), diff.ruleWords.begin(), diff.ruleWords.end());
  return words;
}

std::string subjectOfDiff(const FileDiff& diff) {
  return fmt::format("{} and {}", withForwardSlashes(diff.expected), withForwardSlashes(diff.actual));
}

bool isListed(const std::filesystem::path& path) { return exists(symlink_status(path)); }

// Makes the actual picture the expected one if that is asked for, and otherwise says how to.
CaseResult acceptedOrOffered(CaseResult result, const FileDiff& diff, const PathPair& paths) {
  if (!isFailure(result.status)) return result;
  const bool isAlike = paths[0].extension() == paths[1].extension();
  if (diff.update == Update::none || (diff.update == Update::missing && result.status != Status::fresh)) {
    if (isAlike)
      result.accept = shellCommand({"diff", asArgument(paths[0]), asArgument(paths[1]), "--update"});
    return result;
  }
  if (!isAlike) throw FileError(paths[0], "it cannot be updated from a file with another extension");
  const std::vector<std::uint8_t> bytes = readFile(paths[1], diff.limits);
  decodeImageExactly(bytes, paths[1], diff.limits);  // what cannot be compared is never stored
  updateFile(paths[0], bytes);
  result.status = Status::updated;
  return result;
}

CaseResult judgeLoneFile(const std::filesystem::path& folder, const char* role, const Case& subject,
                         Limits limits) {
  CaseResult result{Status::failed,
                    {fmt::format("only the {} folder, {}, has this file", role, folder.string())}};
  if (!subject.wantPictures) return result;
  try {
    result.exhibits.push_back({.title = "", .pictures = {{role, readImage(folder / subject.name, limits)}}});
  } catch (const FileError& error) {
    result.messages.emplace_back(error.what());
  }
  return result;
}

CaseResult judgeFolderEntry(const FileDiff& diff, const Case& subject) {
  const PathPair paths = {diff.expected / subject.name, diff.actual / subject.name};
  if (!isListed(paths[1])) return judgeLoneFile(diff.expected, "expected", subject, diff.limits);
  if (!isListed(paths[0])) {
    CaseResult result = judgeLoneFile(diff.actual, "actual", subject, diff.limits);
    result.status = Status::fresh;
    return acceptedOrOffered(std::move(result), diff, paths);
  }
  const ShowPictures show = subject.wantPictures ? ShowPictures::ifFailedOrSmall : ShowPictures::never;
  ImageVerdict verdict =
      judgeFilePair(paths, {diff.rules, subject.threads, show, !diff.output.empty()}, diff.limits);
  if (!verdict.passed && !diff.output.empty() && !verdict.picture.pixels.empty()) {
    const char* ending = hasExtension(subject.name, ".png") ? "" : ".png";
    writePng(diff.output / (subject.name + ending), verdict.picture);
  }
  return acceptedOrOffered(resultOfPair(verdict), diff, paths);
}

std::string rulesAsOptions(const DiffRules& rules) {
  std::string text = fmt::format("--tolerance {}", rules.tolerance);
  if (rules.threshold) text += fmt::format(" --threshold {}", *rules.threshold);
  if (rules.forgiveAntiAliasing) text += " --ignore-antialiasing";
  for (const raster::PixelRect& area : rules.ignored.rectangles)
    text += fmt::format(" --ignore {},{},{},{}", area.left, area.top, area.width(), area.height());
  if (rules.ignored.mask) text += " --mask " + scene::colourHash(*rules.ignored.mask);
  if (rules.maxOutliers) text += fmt::format(" --max-outliers {}", *rules.maxOutliers);
  if (rules.maxPixels) text += fmt::format(" --max-pixels {}", *rules.maxPixels);
  if (rules.maxRatio) text += fmt::format(" --max-ratio {}", *rules.maxRatio);
  return text;
}

bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& outer) {
  std::error_code noSuchPlace;  // such as a pipe, which holds nothing to lose
  const auto relative = std::filesystem::relative(absolute(path), absolute(outer), noSuchPlace);
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace

bool FileDiff::comparesFolders() const {
  const auto isFolder = [](const std::filesystem::path& path) {
    std::error_code error;
    const bool folder = std::filesystem::is_directory(path, error);
    if (error) throw FileError(path, "cannot read: " + error.message());
    return folder;
  };
  const bool isToCome = update != Update::none && !isListed(expected);
  const bool folders = isFolder(isToCome ? actual : expected);
  if (isFolder(actual) != folders) {
    throw std::invalid_argument(fmt::format("{} must be two images or two folders", subjectOfDiff(*this)));
  }
  requireOutside(output);
  if (update != Update::none && (liesWithin(expected, actual) || liesWithin(actual, expected)))
    throw FileError(expected, "it cannot be updated from itself, or from a folder inside or around it");
  return folders;
}

void FileDiff::requireOutside(const std::filesystem::path& written) const {
  if (!written.empty() && (liesWithin(written, expected) || liesWithin(written, actual)))
    throw FileError(written, "the output may not be an input, or inside one");
}

SuiteResults diffFiles(const FileDiff& diff, int threads, bool wantPictures) {
  const auto start = std::chrono::steady_clock::now();
  const PathPair paths = {diff.expected, diff.actual};
  const ShowPictures show = wantPictures ? ShowPictures::always : ShowPictures::never;
  const bool isNew = diff.update != Update::none && !isListed(diff.expected);
  ImageVerdict verdict =
      isNew ? ImageVerdict{false, "created " + diff.expected.string(), {}}
            : judgeFilePair(paths, {diff.rules, threads, show, !diff.output.empty()}, diff.limits);
  CaseResult result = resultOfPair(verdict);
  if (isNew) result.status = Status::fresh;
  result = acceptedOrOffered(std::move(result), diff, paths);
  if (!diff.output.empty() && !isNew) {
    if (verdict.picture.pixels.empty()) {
      result.messages.push_back(fmt::format("{} was not written, as the sizes differ", diff.output.string()));
    } else {
      writePng(diff.output, verdict.picture);
    }
  }
  result.name = withForwardSlashes(diff.actual);
  result.command = shellCommand(wordsToDiff(diff, paths));
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  SuiteResults results{"diff", subjectOfDiff(diff)};
  results.tally(result);
  results.cases.push_back(std::move(result));
  return results;
}

Suite folderDiffSuite(const FileDiff& diff) {
  std::vector<std::string> names;
  for (const std::filesystem::path& folder : {diff.expected, diff.actual}) {
    const auto keepImage = [&](std::string name) {
      if (isImageFile(folder / name)) names.push_back(std::move(name));
    };
    if (isListed(folder)) forEachFileBelow(folder, keepImage, HiddenFolders::entered);
  }
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());

  const auto reproduce = [diff](const std::string& name) {
    const PathPair paths = {diff.expected / name, diff.actual / name};
    std::error_code absent;
    if (exists(paths[0], absent) && exists(paths[1], absent)) return wordsToDiff(diff, paths);
    std::vector<std::string> words = wordsToDiff(diff, {diff.expected, diff.actual});
    words.insert(words.end(), {"--filter", name});
    return words;
  };
  Suite suite{"diff",
              subjectOfDiff(diff),
              std::move(names),
              {},
              [diff](const Case& subject) { return judgeFolderEntry(diff, subject); },
              reproduce};
  suite.madeFrom["options"] = rulesAsOptions(diff.rules);
  // Shards that update change the expected pictures under each other.
  if (diff.update != Update::none) {
    suite.madeFrom["options"] += diff.update == Update::all ? " --update" : " --update-missing";
    return suite;
  }
  suite.fingerprints["expected pictures"] = [folder = diff.expected,
                                             limits = diff.limits](const std::string& name) {
    return fingerprintOfFile(folder / name, limits);
  };
  return suite;
}

}  // namespace s3dref::harness
