#include "conform/judge/scene_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "conform/judge/first_fault.h"
#include "conform/judge/way.h"
#include "oracle/check/range_judge.h"
#include "oracle/verdict/doubts.h"

namespace s3dref::conform {
namespace {

// TOPIC, if the description starts with "[open: TOPIC]".
std::optional<std::string> openTopicOf(const scene::Script& script) {
  constexpr std::string_view kMark = "[open: ";
  const std::size_t end = script.description.find(']');
  if (!script.description.starts_with(kMark) || end == std::string::npos) return std::nullopt;
  return script.description.substr(kMark.size(), end - kMark.size());
}

std::vector<std::string> describeCallsOf(const scene::Script& script, const Trial& trial) {
  constexpr std::size_t kMostListed = 10;
  std::vector<std::string> messages;
  if (!trial.cause.empty()) messages.push_back(trial.cause);
  for (std::size_t i = 0; i < std::min(trial.mismatches.size(), kMostListed); ++i)
    messages.push_back(describe(script, trial.mismatches[i]));
  if (trial.mismatches.size() > kMostListed)
    messages.push_back(fmt::format("and {} more calls differ", trial.mismatches.size() - kMostListed));
  return messages;
}

std::optional<double> meanOf(const std::vector<oracle::RangeVerdict>& verdicts,
                             double oracle::RangeVerdict::*share) {
  if (verdicts.empty()) return std::nullopt;
  double sum = 0;
  for (const oracle::RangeVerdict& verdict : verdicts) sum += verdict.*share;
  return sum / static_cast<double>(verdicts.size());
}

// Collects what is to be said and shown of each frame: all of the first that is worst, and less of the
// others.
struct FrameEvidence {
  void add(const oracle::FrameBounds& bounds, const BitmapData& actual, const oracle::RangeVerdict& verdict) {
    constexpr int kMostShown = 4;
    const std::string title = judge.script->frameCount > 1 ? fmt::format("frame {}", bounds.index) : "";
    const bool isExcused = isOpen && verdict.failedPixels > 0 && oracle::isOpenReading(bounds, actual);
    failures += verdict.passed() ? 0 : 1;
    if (const harness::Status status = isExcused ? harness::Status::open : verdict.status; status < worst) {
      worst = status;
      worstFrame = bounds.index;
      oracle::RangeJudge thorough = judge;
      thorough.triesSuspects = judge.triesSuspects && !isExcused && !verdict.restsOnOwnTargets;
      if (verdict.restsOnOwnTargets && verdict.likelyDraw == oracle::kNoCall) thorough.script = nullptr;
      oracle::RangeFindings findings = thorough.findingsOf(verdict, bounds, actual);
      messages = std::move(findings.messages);
      suspicion = std::move(findings.suspicion);
      if (!title.empty()) messages.front().insert(0, title + ": ");
      hasPlace = verdict.boundingBox.has_value();
      pixelCommand = hasPlace && !verdict.restsOnOwnTargets
                         ? harness::shellCommand(judge.wordsToExplain(verdict, bounds.index))
                         : "";
    } else if (exhibits.empty() || (verdict.restsOnOwnTargets && !worstFrame)) {
      messages = oracle::describeDoubts(*judge.script, bounds);
      if (verdict.restsOnOwnTargets) messages.insert(messages.begin(), verdict.message);
    }
    const bool shown = wantPictures && (verdict.passed() ? exhibits.empty() : failures <= kMostShown);
    exhibits.push_back(
        judge.exhibitOf(verdict, bounds, actual,
                        shown ? harness::ShowPictures::ifFailedOrSmall : harness::ShowPictures::never));
    exhibits.back().title = title;
  }

  oracle::RangeJudge judge;
  bool wantPictures = false;
  bool isOpen = false;
  int failures = 0;
  harness::Status worst = harness::Status::passed;
  std::optional<int> worstFrame = std::nullopt;
  std::vector<std::string> messages = {};
  std::optional<oracle::Suspicion> suspicion = std::nullopt;
  bool hasPlace = false;
  std::string pixelCommand = {};
  std::vector<harness::Exhibit> exhibits = {};
};

}  // namespace

harness::CaseResult SceneJudge::operator()(const scene::Script& script, const harness::Case& subject) const {
  const std::optional<std::string> openTopic = openTopicOf(script);
  Examiner local = examinerOf(script);
  local.bounds.threads = subject.threads;
  if (openTopic) local.judgesPassByPass = false;  // its readings are of whole frames
  FrameEvidence evidence{
      {&script, local.bounds, local.rules, diagnoses}, subject.wantPictures, openTopic.has_value()};
  const Trial trial = local.examine(script, std::bind_front(&FrameEvidence::add, &evidence));

  local.judgesPassByPass = trial.worst.restsOnOwnTargets;  // for the search for the first fault

  // Being open excuses no wrong error, and no frame that is missing.
  const bool onlyPixelsDiffer = trial.cause.empty() && trial.mismatches.empty() && !trial.verdicts.empty();
  harness::CaseResult result{onlyPixelsDiffer ? evidence.worst : trial.status, describeCallsOf(script, trial),
                             std::move(evidence.exhibits), script.description};
  result.judgedShare = meanOf(trial.verdicts, &oracle::RangeVerdict::judgedShare);
  result.narrowShare = meanOf(trial.verdicts, &oracle::RangeVerdict::narrowShare);
  result.warnings = trial.warnings;
  result.way = wayOf(trial);
  std::vector<std::string>& messages = result.messages;
  if (trial.verdicts.empty()) evidence = {evidence.judge};  // the frames broke off
  messages.insert(messages.end(), evidence.messages.begin(), evidence.messages.end());
  if (evidence.failures > 1)
    messages.push_back(fmt::format("{} of the {} frames fail", evidence.failures, script.frameCount));

  const int frame = evidence.worstFrame.value_or(onlyFrame.value_or(script.frameCount - 1));
  if (diagnoses && harness::isFailure(evidence.worst) && evidence.hasPlace) {
    if (const scene::Call* call = evidence.worst == harness::Status::failed
                                      ? findFirstFault(local, script, frame, evidence.suspicion)
                                      : nullptr)
      messages.push_back("the first call after which its target is out of range: " +
                         describeCall(script, *call));
    if (!evidence.pixelCommand.empty()) messages.push_back("to follow that pixel: " + evidence.pixelCommand);
  }
  if (!trial.verdicts.empty()) {
    oracle::BoundsOptions ofFrame = local.bounds;
    ofFrame.onlyFrame = frame;
    if (const auto remark = oracle::remarkOnOrder(script, ofFrame)) messages.push_back(*remark);
  }
  if (openTopic) {
    messages.push_back("it rests on behaviour that GPUs leave open: " + *openTopic);
    if (harness::isFailure(evidence.worst)) messages.back() += "; but this picture is none of its readings";
  }
  return result;
}

}  // namespace s3dref::conform
