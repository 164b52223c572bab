#include "oracle/conform/scene_judge.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "oracle/check/range_judge.h"
#include "oracle/conform/first_fault.h"
#include "oracle/conform/way.h"
#include "scene/method.h"

namespace s3dref::oracle {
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

std::optional<double> meanJudgedShare(const std::vector<RangeVerdict>& verdicts) {
  if (verdicts.empty()) return std::nullopt;
  double sum = 0;
  for (const RangeVerdict& verdict : verdicts) sum += verdict.judgedShare;
  return sum / static_cast<double>(verdicts.size());
}

// Collects what is to be said and shown of each frame: all of the first that fails, and less of the others.
struct FrameEvidence {
  void add(const FrameBounds& bounds, const BitmapData& actual, const RangeVerdict& verdict) {
    constexpr int kMostShown = 4;
    const std::string title = judge.script->frameCount > 1 ? fmt::format("frame {}", bounds.index) : "";
    if (!verdict.passed && failures++ == 0) {
      messages = judge(bounds, actual).messages;
      if (!title.empty()) messages.front().insert(0, title + ": ");
      if (verdict.failedPixels > 0) pixelCommand = shellCommand(judge.wordsToExplain(verdict, bounds.index));
    }
    const bool shown = wantPictures && (verdict.passed ? bounds.index == 0 : failures <= kMostShown);
    exhibits.push_back(judge.exhibitOf(verdict, bounds, actual,
                                       shown ? ShowPictures::ifFailedOrSmall : ShowPictures::never));
    exhibits.back().title = title;
  }

  RangeJudge judge;
  bool wantPictures = false;
  int failures = 0;
  std::vector<std::string> messages = {};
  std::string pixelCommand = {};
  std::vector<Exhibit> exhibits = {};
};

}  // namespace

CaseResult SceneJudge::operator()(const scene::Script& script, const Case& subject) const {
  const std::optional<std::string> openTopic = openTopicOf(script);
  const bool seeksCauses = diagnoses && !openTopic;
  Examiner local = examiner;
  local.bounds.threads = subject.threads;
  FrameEvidence evidence{{&script, local.bounds, local.rules, seeksCauses}, subject.wantPictures};
  const Trial trial = local.examine(script, std::bind_front(&FrameEvidence::add, &evidence));

  CaseResult result{trial.status, describeCallsOf(script, trial), std::move(evidence.exhibits),
                    script.description};
  result.judgedShare = meanJudgedShare(trial.verdicts);
  std::vector<std::string>& messages = result.messages;
  messages.insert(messages.end(), evidence.messages.begin(), evidence.messages.end());
  if (evidence.failures > 1)
    messages.push_back(fmt::format("{} of the {} frames fail", evidence.failures, script.frameCount));

  const int frame = trial.firstFailedFrame.value_or(script.frameCount - 1);
  const bool pixelsFailed = !evidence.pixelCommand.empty();
  if (pixelsFailed && seeksCauses) {
    if (const scene::Call* call = findFirstFault(local, script, frame))
      messages.push_back("the first call after which its target is out of range: " +
                         describeCall(script, *call));
    messages.push_back("to follow that pixel: " + evidence.pixelCommand);
  }
  if (!trial.verdicts.empty()) {
    if (const auto remark = remarkOnOrder(script, frame, subject.threads)) messages.push_back(*remark);
  }
  if (openTopic) {
    messages.push_back("it rests on behaviour that GPUs leave open: " + *openTopic);
    // Being open excuses other colours, but not a wrong error, or a frame that is missing or of another size.
    const auto isExcused = [](const RangeVerdict& verdict) {
      return verdict.passed || verdict.failedPixels > 0;
    };
    if (pixelsFailed && trial.mismatches.empty() && std::ranges::all_of(trial.verdicts, isExcused))
      result.status = Status::open;
  }
  result.way = wayOf(trial);
  return result;
}

std::string describe(const BackendFacts& facts) {
  return facts.version.empty() ? facts.name : facts.name + ", " + facts.version;
}

}  // namespace s3dref::oracle
