#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "rasterizer/engine.h"
#include "scene/model/script.h"
#include "scene/play/session.h"

namespace s3dref::scene {

struct ReplayOptions {
  EngineOptions engineOptions = {};
  // Takes the place of the engine that engineOptions describe. It is called on this thread, during the
  // scene's call, and can serve one replay after another.
  std::shared_ptr<raster::Engine> engine = nullptr;
  std::optional<TestOrder> order = std::nullopt;  // these two override the scene's
  std::optional<Profile> profile = std::nullopt;
  const Excerpt* excerpt = nullptr;  // takes the place of the script's calls
  bool playsAllCalls = false;        // even for one frame, as a backend may be at fault in any
  bool readDepthStencil = false;
  std::optional<std::chrono::duration<double>> timeLimit = std::nullopt;  // past it, a SceneError
};

// The back buffer's, as it was when the frame was taken.
struct DepthStencil {
  int width = 0;
  int height = 0;
  std::vector<std::uint32_t> samples;  // as Context3D::readDepthStencil gives them; empty if there are none
};

struct Frame {
  int index = 0;
  BitmapData image;           // empty if a context with no back buffer was presented
  DepthStencil depthStencil;  // only with ReplayOptions::readDepthStencil
};

// Follows a replay. An exception from one of these ends it, and reaches its caller unchanged.
class ReplayListener {
 public:
  virtual ~ReplayListener() = default;

  virtual void beforeCall(const Call& /*call*/, Session& /*session*/) {}
  // Also after a call that failed as its `throws` demands. A call's frame comes after this.
  virtual void afterCall(const Call& /*call*/, Session& /*session*/) {}
  // An error that Flash would keep quiet about, such as the reason for dropping a draw.
  virtual void warning(const Call& /*call*/, const Stage3DError& /*error*/) {}

  // A frame that is not wanted is rendered all the same, but not copied out.
  virtual bool wantsFrame(int /*index*/) { return false; }
  virtual void frame(Frame&& /*frame*/) {}
  // Asked after each call and its frame.
  virtual bool isDone(const Call& /*call*/) { return false; }
  virtual void finished(Session& /*session*/) {}
};

// A call failed, or did not fail as its `throws` demands. Other SceneErrors of a replay are limits.
class CallFailure : public SceneError {
 public:
  CallFailure(const Script& script, const Call& call, std::string why, int errorNumber = 0)
      : SceneError(describeCall(script, call) + ": " + why, errorNumber), cause(std::move(why)) {}

  std::string cause;
};

// The script's stage and contexts before its first call, for those who make the calls themselves.
Session openSession(const Script& script, const ReplayOptions& options,
                    std::function<void(const Stage3DError&)> onWarning);

// Makes the script's calls on new contexts. Throws SceneError, and lets the engine's exceptions through.
void replay(const Script& script, const ReplayOptions& options, ReplayListener& listener);

// The frame that `call` has just yielded, read from the engine once more.
BitmapData retakeFrame(const Script& script, const Call& call, Session& session);

}  // namespace s3dref::scene
