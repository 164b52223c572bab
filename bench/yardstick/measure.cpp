#include "bench/yardstick/measure.h"

#include <fmt/format.h>
#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "bench/yardstick/process.h"
#include "scene/play/replay.h"

namespace s3dref::bench {
namespace {

constexpr int kProcessRunsInARound = 5;
constexpr double kShortestTimingMs = 150;  // of frames, once the first round has shown their length

ProcessResult runS3dref(const Setting& setting, const Renderer& renderer, std::vector<std::string> command) {
  command.insert(command.begin(), setting.program);
  command.insert(command.end(), renderer.arguments.begin(), renderer.arguments.end());
  return runProcess(command, renderer.environment, setting.work);
}

Measurement measureFrames(const Job& job, const Setting& setting, const Measurement* earlier) {
  const double wanted = earlier != nullptr ? kShortestTimingMs / earlier->milliseconds : 1;
  const std::string repeats = std::to_string(static_cast<int>(std::clamp(wanted, 1.0, 25.0)));
  const ProcessResult run =
      runS3dref(setting, job.renderer, {"bench", job.scene, "--json", "--repeat", repeats});
  const auto result = nlohmann::json::parse(run.output);
  return {result.at("median_ms"), result.at("cpu_ms"), run.peakMegabytes};
}

Measurement measureWholeProcess(const Job& job, const Setting& setting) {
  const ProcessResult run =
      runS3dref(setting, job.renderer, {"render", job.scene, "-o", setting.work / "frame.png"});
  return {run.milliseconds, run.cpuMilliseconds, run.peakMegabytes};
}

// Peak memory would show only the reading of the scene, so this looks at what is resident.
Measurement measureSoak(const Job& job) {
  struct Probe : scene::ReplayListener {
    void finished(scene::Session& /*session*/) override {
      std::int64_t pages = 0;
      std::ifstream("/proc/self/statm") >> pages >> pages;
      megabytes = static_cast<double>(pages * sysconf(_SC_PAGESIZE)) / 1e6;
    }
    bool isDone(const scene::Call& call) override { return &call == last; }
    const scene::Call* last = nullptr;
    double megabytes = 0;
  } probe;
  // One reading serves all the jobs, so that they share the state of the heap.
  static const scene::Script script = scene::loadScript(job.scene);
  probe.last = &callOfFrame(script, job.frame);
  scene::replay(script, {}, probe);
  return {.megabytes = probe.megabytes};
}

void measureOnce(const Job& job, const Setting& setting, Measurements& best) {
  const Measurement* earlier = best.contains(job) ? &best[job] : nullptr;
  Measurement now = job.kind == Job::Kind::frames ? measureFrames(job, setting, earlier)
                                                  : measureWholeProcess(job, setting);
  if (earlier != nullptr) {
    now = {std::min(now.milliseconds, earlier->milliseconds),
           std::min(now.cpuMilliseconds, earlier->cpuMilliseconds),
           std::min(now.megabytes, earlier->megabytes)};
  }
  best[job] = now;
}

// Jobs that take turns: both sides of every ratio whose subject is this kind of job on this scene.
using Heats = std::map<std::pair<Job::Kind, std::filesystem::path>, std::set<Job>>;

void runRound(const Heats& heats, const Setting& setting, Measurements& best) {
  for (const auto& [heat, jobs] : heats) {
    const int turns = heat.first == Job::Kind::wholeProcess ? kProcessRunsInARound : 1;
    for (int turn = 0; turn < turns; ++turn) {
      for (const Job& job : jobs) measureOnce(job, setting, best);
    }
    fmt::print(stderr, ".");
  }
}

}  // namespace

Measurements measure(const std::vector<Row>& rows, const Setting& setting, int rounds) {
  Heats heats;
  std::set<Job> soaks;
  for (const Row& row : rows) {
    for (const Ratio& ratio : row.ratios) {
      const Job& subject = ratio.subject;
      std::set<Job>& jobs = subject.kind == Job::Kind::soak ? soaks : heats[{subject.kind, subject.scene}];
      jobs.insert(ratio.baselines.begin(), ratio.baselines.end());
      jobs.insert(subject);
    }
  }

  malloc_trim(0);  // planning has generated scenes, and left this process large
  Measurements best;
  for (int round = 1; round <= rounds; ++round) {
    fmt::print(stderr, "Round {} of {} ", round, rounds);
    runRound(heats, setting, best);
    fmt::print(stderr, "\n");
  }
  // Soaks come last: they enlarge this process, and a child's peak memory starts from that.
  for (const Job& job : soaks) best[job] = measureSoak(job);
  return best;
}

std::optional<std::string> driverOf(const Renderer& peer, const Setting& setting) {
  const auto info = nlohmann::json::parse(
      runProcess({setting.program, "info", "--json"}, peer.environment, setting.work).output);
  for (const nlohmann::json& backend : info.at("backends")) {
    if (backend.at("name") == "gl" && backend.contains("driver"))
      return backend.at("driver").get<std::string>();
  }
  return std::nullopt;
}

}  // namespace s3dref::bench
