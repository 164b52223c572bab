#include "scene/play/replay.h"

#include <fmt/format.h>

#include "scene/play/memory_budget.h"
#include "stage3d/host.h"

namespace s3dref::scene {
namespace {

BitmapData imageAfter(const Script& script, const Call& call, Session& session) {
  if (call.role() == Role::readBack) return std::move(session.readBack);
  if (script.stage) return session.stage.composite(script.stage->width, script.stage->height);
  return session.contexts[call.viewport].frontBuffer();
}

void layOut(Stage& stage, const StageLayout& layout) {
  stage.color = layout.color;
  for (const Video& video : layout.videos) {
    stage.videos.push_back({video.frame != nullptr ? *video.frame : BitmapData(), video.rect});
  }
  if (layout.displayList != nullptr) stage.displayList = *layout.displayList;
}

class Player {
 public:
  Player(const Script& script, const ReplayOptions& options, ReplayListener& listener)
      : script_(script),
        options_(options),
        listener_(listener),
        budget_(script),
        session_(openSession(script, options,
                             [this](const Stage3DError& error) { warnings_.push_back(error); })) {}

  void play() {
    if (options_.timeLimit) deadline_ = raster::Deadline(*options_.timeLimit);
    const Excerpt* excerpt = options_.excerpt;
    if (excerpt != nullptr) frames_ = excerpt->firstFrame;
    for (const Call& call : excerpt != nullptr ? excerpt->calls : script_.calls) {
      playCall(call);
      if (listener_.isDone(call)) break;
    }
    listener_.finished(session_);
  }

 private:
  void playCall(const Call& call) {
    const bool yieldsFrame = call.yieldsFrame();
    const bool wanted = yieldsFrame && listener_.wantsFrame(frames_);
    Frame frame{frames_, {}, {}};
    if (wanted && options_.readDepthStencil) {
      const Context3D& context = session_.contexts[call.viewport];
      frame.depthStencil = {context.backBufferWidth(), context.backBufferHeight(),
                            context.readDepthStencil()};
    }

    budget_.admit(call, session_);
    listener_.beforeCall(call, session_);
    if (call.role() == Role::draw) stage3d::setDeadline(session_.contexts[call.viewport], deadline_);
    if (const auto& packed = script_.assets->packedBitmaps; packed && call.role() == Role::upload)
      stage3d::acceptPacked(session_.contexts[call.viewport], *packed, options_.engine == nullptr);
    invoke(call);
    checkTime(call);
    for (const Stage3DError& error : warnings_) listener_.warning(call, error);
    warnings_.clear();
    listener_.afterCall(call, session_);
    budget_.record(call, session_);

    if (yieldsFrame) ++frames_;
    if (!wanted) return;
    frame.image = imageAfter(script_, call, session_);
    checkTime(call);
    listener_.frame(std::move(frame));
  }

  // Past the deadline the engines skip work, so nothing that they give may be used.
  void checkTime(const Call& call) const {
    if (!deadline_.passed()) return;
    throw SceneError(fmt::format("{}: stopped at the limit of {} seconds (--timeout)",
                                 describeCall(script_, call), options_.timeLimit->count()));
  }

  void invoke(const Call& call) {
    try {
      session_.perform(call);
    } catch (const Stage3DError& error) {
      if (error.number() == call.throws) return;
      const std::string expected =
          call.throws != 0 ? fmt::format("should throw {}, but threw ", call.throws) : "";
      throw CallFailure(script_, call, expected + error.what(), error.number());
    }
    if (call.throws == 0) return;
    const bool silent = !warnings_.empty() && warnings_.front().number() == call.throws;
    throw CallFailure(
        script_, call,
        fmt::format("should throw {}, but {}", call.throws,
                    silent ? "that error is silent unless enableErrorChecking is set" : "succeeded"));
  }

  const Script& script_;
  const ReplayOptions& options_;
  ReplayListener& listener_;
  MemoryBudget budget_;
  std::vector<Stage3DError> warnings_;  // of the call in progress
  Session session_;
  raster::Deadline deadline_;
  int frames_ = 0;
};

}  // namespace

Session openSession(const Script& script, const ReplayOptions& options,
                    std::function<void(const Stage3DError&)> onWarning) {
  const ContextOptions context{options.order.value_or(script.order), script.blocks, options.engineOptions,
                               std::move(onWarning)};
  Session session{options.engine ? stage3d::makeStage(options.engine, context) : Stage(context),
                  {},
                  std::vector<Session::Handle>(script.resources.size()),
                  options.profile};
  if (script.stage) layOut(session.stage, *script.stage);
  for (const Viewport& viewport : script.viewports) {
    Stage3D stage3D = session.stage.stage3D(static_cast<int>(session.contexts.size()));
    stage3D.setX(viewport.x);
    stage3D.setY(viewport.y);
    stage3D.setVisible(viewport.visible);
    session.contexts.push_back(
        stage3D.requestContext3D(RenderMode::automatic, options.profile.value_or(viewport.profile)));
  }
  return session;
}

void replay(const Script& script, const ReplayOptions& options, ReplayListener& listener) {
  Player(script, options, listener).play();
}

BitmapData retakeFrame(const Script& script, const Call& call, Session& session) {
  if (call.role() == Role::readBack) session.perform(call);
  return imageAfter(script, call, session);
}

}  // namespace s3dref::scene
