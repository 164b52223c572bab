#include <benchmark/benchmark.h>

#include <functional>

#include "bench/micro/benchmarks.h"
#include "bench/workloads.h"
#include "scene/play/timing.h"

namespace s3dref::bench {
namespace {

// An iteration is a replay, and its time is that of the mean frame.
void registerFrames(const std::string& name, const EnginePtr& engine,
                    const std::function<scene::Script()>& load) {
  const auto run = [engine, load](benchmark::State& state) {
    const scene::Script script = load();
    const scene::ReplayOptions options{.engine = engine, .order = TestOrder::gpu};
    scene::timeFrames(script, options);
    while (state.KeepRunning()) {
      double milliseconds = 0;
      for (const scene::FrameTime& frame : scene::timeFrames(script, options))
        milliseconds += frame.milliseconds;
      state.SetIterationTime(milliseconds / 1000 / std::max(1, script.frameCount));
    }
  };
  benchmark::RegisterBenchmark(("frame/" + name).c_str(), run)
      ->UseManualTime()
      ->Iterations(5)
      ->Unit(benchmark::kMillisecond);
}

}  // namespace

void registerWorkloads(const EnginePtr& engine) {
  for (const std::string_view view : kWorkloads) {
    const std::string name(view);
    registerFrames(name, engine, [name] { return scene::parseScript(workloadScene(name), name); });
  }
}

void registerScenes(const EnginePtr& engine, const std::filesystem::path& folder) {
  for (const std::filesystem::path& path : scenesIn(folder)) {
    registerFrames(path.stem(), engine, [path] { return scene::loadScript(path); });
  }
}

}  // namespace s3dref::bench
