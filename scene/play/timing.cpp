#include "scene/play/timing.h"

#include <algorithm>
#include <chrono>
#include <utility>

#include "base/os/process.h"
#include "stage3d/host.h"

namespace s3dref::scene {
namespace {

// Engines put work off, so the clock starts and stops only when they are idle. Otherwise drawing could
// hide inside an upload, or an upload be charged to a frame.
class Stopwatch final : public ReplayListener {
 public:
  explicit Stopwatch(LaterLoading loading) : loading_(loading) {}

  void beforeCall(const Call& call, Session& session) override {
    setRunning(isTimed(call.role()) || (loading_ == LaterLoading::counted && !frames.empty()), session);
  }

  void afterCall(const Call& call, Session& session) override {
    if (!call.yieldsFrame()) return;
    setRunning(false, session);
    frames.push_back(std::exchange(elapsed_, {}));
  }

  std::vector<FrameTime> frames;

 private:
  using Clock = std::chrono::steady_clock;

  static bool isTimed(Role role) {
    return role == Role::setting || role == Role::state || role == Role::clear || role == Role::draw ||
           role == Role::present;
  }

  void setRunning(bool run, const Session& session) {
    if (run == running_) return;
    for (const Context3D& context : session.contexts) stage3d::finish(context);
    const Clock::time_point now = Clock::now();
    const double cpuNow = processorSeconds();
    if (running_) {
      elapsed_.milliseconds += std::chrono::duration<double, std::milli>(now - start_).count();
      elapsed_.cpuMilliseconds += 1000 * (cpuNow - cpuStart_);
    }
    start_ = now;
    cpuStart_ = cpuNow;
    running_ = run;
  }

  LaterLoading loading_;
  bool running_ = false;
  Clock::time_point start_;
  double cpuStart_ = 0;
  FrameTime elapsed_;
};

}  // namespace

std::vector<FrameTime> timeFrames(const Script& script, const ReplayOptions& options, LaterLoading loading) {
  Stopwatch stopwatch(loading);
  replay(script, options, stopwatch);
  return std::move(stopwatch.frames);
}

Spread spreadOf(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return {(values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2, values.front(), values.back()};
}

Timing timeScript(const Script& script, ReplayOptions options, int repeats) {
  std::vector<std::vector<double>> byFrame(lastFrameOf(script) + 1);
  if (!options.engine) options.engine = raster::makeEngine(options.engineOptions);
  timeFrames(script, options);

  std::vector<double> means(repeats);
  std::vector<double> cpuMeans(repeats);
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const std::vector<FrameTime> times = timeFrames(script, options);
    for (int frame = 0; frame < script.frameCount; ++frame) {
      byFrame[frame].push_back(times[frame].milliseconds);
      means[repeat] += times[frame].milliseconds / script.frameCount;
      cpuMeans[repeat] += times[frame].cpuMilliseconds / script.frameCount;
    }
  }
  Timing timing{spreadOf(means), spreadOf(cpuMeans), {}};
  for (const std::vector<double>& times : byFrame) timing.frames.push_back(spreadOf(times));
  return timing;
}

}  // namespace s3dref::scene
