#include "scene/cut/warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "scene/cut/prune.h"
#include "scene/play/idle_engine.h"
#include "stage3d/host.h"

namespace s3dref::scene {
namespace {

// False if a call failed.
bool replayIdly(const Script& script, WarningLog& log) {
  try {
    replay(script, {.engine = std::make_shared<IdleEngine>()}, log);
  } catch (const SceneError&) {
    return false;
  }
  return true;
}

}  // namespace

Excerpt surveyFrame(const Script& script, int frame, ReplayOptions options, bool checksAll,
                    const std::function<void(const std::string&)>& warn) {
  struct Surveyor final : WarningLog {
    using WarningLog::WarningLog;
    void beforeCall(const Call& call, Session& session) override {
      stage3d::discardTexels(session.contexts[call.viewport]);
      WarningLog::beforeCall(call, session);
    }
    bool isDone(const Call& call) override { return &call == last; }
    const Call* last = nullptr;
  } log(script);
  const Call& last = callOfFrame(script, frame);
  if (!checksAll) log.last = &last;
  options.engine = std::make_shared<IdleEngine>();
  try {
    replay(script, options, log);
  } catch (const SceneError&) {
    if (warn) std::ranges::for_each(log.warnings(), warn);
    throw;
  }
  Excerpt excerpt = excerptFor(frame, log);
  excerpt.warnings = log.warnings();
  return excerpt;
}

std::vector<std::string> warningsOf(const Script& script) {
  WarningLog log(script);
  replayIdly(script, log);
  return log.warnings();
}

std::optional<std::string> whyNoDrawShows(const Script& script) {
  WarningLog log(script);
  return replayIdly(script, log) ? log.whyNoDrawShows() : std::nullopt;
}

std::string describeSilentError(const Call& call, const Stage3DError& error) {
  return fmt::format("{}: {}",
                     call.role() == Role::draw ? describeFate(DrawFate::dropped) : "failed silently",
                     error.what());
}

void WarningLog::warning(const Call& call, const Stage3DError& error) {
  EffectLog::warning(call, error);
  const auto same = std::ranges::find_if(errors_, [&](const Folded& earlier) {
    return &earlier.first->method() == &call.method() && earlier.number == error.number();
  });
  if (same != errors_.end()) {
    ++same->repeats;
  } else {
    errors_.push_back({&script().calls[call.index], error.number(), describeSilentError(call, error), 0});
  }
}

void WarningLog::finished(Session& /*session*/) { finished_ = true; }

std::vector<std::string> WarningLog::warnings() const {
  std::vector<std::string> texts;
  const auto add = [&](const Call& call, std::string_view text, std::size_t repeats, const char* likeness) {
    const std::string more = repeats > 0 ? fmt::format("; and {} more {}", repeats, likeness) : "";
    texts.push_back(fmt::format("{}: {}{}", describeCall(script(), call), text, more));
  };
  for (const Remark& remark : script().remarks) {
    if (!finished_ || remark.call < callsMade().size()) add(script().calls[remark.call], remark.text, 0, "");
  }
  const std::vector<FollowedDraw> draws = followDraws(*this);
  const bool onPurpose = hidesDrawsOnPurpose(script(), draws);
  for (const Folded& entry : errors_) {
    if (!onPurpose || entry.first->role() != Role::draw)
      add(*entry.first, entry.text, entry.repeats, "with this error");
  }
  if (onPurpose) return texts;
  std::vector<DrawFate> told = {DrawFate::shown, DrawFate::dropped};
  for (const auto& [call, fate] : draws) {
    if (std::ranges::find(told, fate) != told.end()) continue;
    told.push_back(fate);
    add(*call, describeFate(fate), std::ranges::count(draws, fate, &FollowedDraw::fate) - 1, "like it");
  }
  return texts;
}

std::optional<std::string> WarningLog::whyNoDrawShows() const {
  const std::vector<FollowedDraw> draws = followDraws(*this);
  if (script().showsNoDraw || draws.empty() ||
      std::ranges::find(draws, DrawFate::shown, &FollowedDraw::fate) != draws.end())
    return std::nullopt;
  const auto& [call, fate] = draws.front();
  const auto error = std::ranges::find(errors_, call, &Folded::first);
  const std::string summary = draws.size() > 1
                                  ? fmt::format("no frame shows any of the {} draws", draws.size())
                              : fate == DrawFate::dropped ? "the only draw was dropped"
                                                          : "no frame shows the only draw";
  return fmt::format(R"({} (if that is the scene's point, give it "showsNoDraw": true): {}: {})", summary,
                     describeCall(script(), *call),
                     error != errors_.end() ? error->text : describeFate(fate));
}

}  // namespace s3dref::scene
