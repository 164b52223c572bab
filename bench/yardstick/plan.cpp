#include "bench/yardstick/plan.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/os/files.h"
#include "bench/workloads.h"
#include "s3dref/enum_names.h"

namespace s3dref::bench {
namespace {

using Paths = std::vector<std::filesystem::path>;
using Rows = std::vector<Row>;

Renderer fastEngine(int threads, InstructionSet set = availableInstructionSets().front()) {
  return {fmt::format("s3dref {} x{}", nameOf(set), threads),
          {"--threads", std::to_string(threads), "--isa", std::string(nameOf(set))}};
}

std::filesystem::path generate(const Setting& setting, std::string_view name, const WorkloadSize& size) {
  std::filesystem::path file =
      setting.work / fmt::format("{}x{}-{}-{}", size.width, size.height, size.objectPercent, size.frames) /
      fmt::format("{}.json", name);
  writeFile(file, workloadScene(name, size));
  return file;
}

std::filesystem::path workload(const Setting& setting, std::string_view name, const WorkloadSize& size = {}) {
  const std::filesystem::path stored = setting.data / "workloads" / name;
  return exists(stored) ? stored : generate(setting, name, size);
}

Paths sixWorkloads(const Setting& setting) {
  Paths paths;
  for (const std::string_view name : kWorkloads) paths.push_back(workload(setting, name));
  return paths;
}

Paths recordedScenes(const Setting& setting, std::initializer_list<std::string_view> prefixes) {
  Paths paths;
  if (!exists(setting.data / "scenes")) return paths;
  for (const std::filesystem::path& path : scenesIn(setting.data / "scenes")) {
    for (const std::string_view prefix : prefixes) {
      if (path.filename().string().starts_with(prefix)) paths.push_back(path);
    }
  }
  return paths;
}

std::vector<Ratio> race(const Paths& scenes, const std::vector<Renderer>& baselines, const Renderer& subject,
                        Job::Kind kind = Job::Kind::frames, Quantity quantity = Quantity::time) {
  std::vector<Ratio> ratios;
  for (const std::filesystem::path& scene : scenes) {
    Ratio& ratio = ratios.emplace_back(Ratio{scene.stem(), {}, {kind, scene, subject}, quantity});
    for (const Renderer& baseline : baselines) ratio.baselines.push_back({kind, scene, baseline});
  }
  return ratios;
}

Rows againstLlvmpipe(const Setting& setting, std::string_view id, std::string_view title, const Paths& scenes,
                     InstructionSet set) {
  Rows rows;
  for (const int threads : {1, 2}) {
    rows.push_back({fmt::format("{}-{}", id, threads),
                    fmt::format("{} against llvmpipe, {}, {}", title, nameOf(set),
                                threads == 1 ? "one thread" : "two threads"),
                    race(scenes, mesaRenderers(setting, "llvmpipe", threads), fastEngine(threads, set))});
  }
  return rows;
}

// With the best instruction set, and with AVX2, which most machines have.
Rows planWorkloads(const Setting& setting) {
  const std::vector<InstructionSet> sets = availableInstructionSets();
  const Paths scenes = sixWorkloads(setting);
  Rows rows;
  for (const InstructionSet set : sets) {
    const bool best = set == sets.front();
    if (!best && set != InstructionSet::avx2) continue;
    for (Row& row : againstLlvmpipe(setting, best ? "workloads" : "avx2", "Six workloads", scenes, set))
      rows.push_back(std::move(row));
  }
  return rows;
}

Rows planScenes(const Setting& setting) {
  const Paths scenes = setting.scenes.empty()
                           ? recordedScenes(setting, {"away3d-", "nd2d-", "ruffle-raytrace", "starling-"})
                           : scenesIn(setting.scenes);
  return againstLlvmpipe(setting, "scenes", "Real scenes", scenes, availableInstructionSets().front());
}

Rows planThreads(const Setting& setting) {
  return {
      {"threads", "Two threads against one", race(sixWorkloads(setting), {fastEngine(1)}, fastEngine(2))}};
}

// Here both sides choose their own number of threads.
Rows planProcess(const Setting& setting) {
  const auto whole = [&](const Paths& scenes) {
    return race(scenes, mesaRenderers(setting, "llvmpipe", 0), {"s3dref", {}}, Job::Kind::wholeProcess);
  };
  return {{"process-tiny", "Whole process against llvmpipe, one triangle to PNG",
           whole({workload(setting, "tiny", {256, 256, 100, 1})})},
          {"process-knights", "Whole process against llvmpipe, a real scene to PNG",
           whole(recordedScenes(setting, {"away3d-knights"}))}};
}

// At full size these two would take many minutes.
Rows planReference(const Setting& setting) {
  Paths scenes = recordedScenes(setting, {"starling-filter-chain", "starling-masks"});
  for (const std::string_view name : kWorkloads) scenes.push_back(generate(setting, name, {320, 180, 4, 1}));
  return {
      {"reference", "Reference engine against softpipe, workloads at 320x180",
       race(scenes, mesaRenderers(setting, "softpipe", 1), {"s3dref reference", {"--engine", "reference"}})}};
}

Rows planMemory(const Setting& setting) {
  return {{"memory", "Peak memory against llvmpipe, one thread",
           race(sixWorkloads(setting), mesaRenderers(setting, "llvmpipe", 1), fastEngine(1),
                Job::Kind::frames, Quantity::memory)}};
}

Rows planSoak(const Setting& setting) {
  const std::filesystem::path scene = generate(setting, "sprites", {96, 64, 0, 10000});
  const Renderer renderer{"s3dref", {}};
  return {{"soak",
           "Memory after 10,000 frames against that after 1,000",
           {{"sprites",
             {{Job::Kind::soak, scene, renderer, 9999}},
             {Job::Kind::soak, scene, renderer, 999},
             Quantity::memory}}}};
}

Rows planScaling(const Setting& setting) {
  Row row{"scaling", "Ten times the work against once, one thread", {}};
  const auto add = [&](std::string_view name, std::string_view what, const WorkloadSize& once,
                       const WorkloadSize& tenTimes) {
    const Job small{Job::Kind::frames, generate(setting, name, once), fastEngine(1)};
    const Job large{Job::Kind::frames, generate(setting, name, tenTimes), fastEngine(1)};
    for (const Quantity quantity : {Quantity::time, Quantity::memory}) {
      row.ratios.push_back({fmt::format("{}, {}", name, what), {large}, small, quantity});
    }
  };
  add("mesh", "triangles", {.objectPercent = 25}, {.objectPercent = 250});
  add("sprites", "triangles", {.objectPercent = 15}, {.objectPercent = 150});
  add("fill", "pixels", {768, 432}, {2560, 1296});
  add("postfx", "pixels", {640, 320}, {2048, 1000});
  return {row};
}

struct RowGroup {
  const char* name;
  Rows (*plan)(const Setting&);
};

constexpr std::array<RowGroup, 8> kRowGroups{{{"workloads", planWorkloads},

                                              {"scenes", planScenes},
                                              {"threads", planThreads},
                                              {"process", planProcess},
                                              {"reference", planReference},
                                              {"memory", planMemory},
                                              {"soak", planSoak},
                                              {"scaling", planScaling}}};

}  // namespace

std::vector<Renderer> mesaRenderers(const Setting& setting, const std::string& driver, int threads) {
  // Mesa must be picked even where a GPU's driver is installed.
  const std::filesystem::path vendorFile = setting.work / "mesa-vendor.json";
  writeFile(vendorFile, R"({"file_format_version": "1.0.0", "ICD": {"library_path": "libEGL_mesa.so.0"}})");
  std::vector<std::string> environment{"__EGL_VENDOR_LIBRARY_FILENAMES=" + vendorFile.string(),
                                       "LIBGL_ALWAYS_SOFTWARE=1", "GALLIUM_DRIVER=" + driver};
  // With no threads of its own, llvmpipe works on the caller's.
  if (threads > 0) environment.push_back(fmt::format("LP_NUM_THREADS={}", threads == 1 ? 0 : threads));

  const std::string name = threads > 0 ? fmt::format("{} x{}", driver, threads) : driver;
  std::vector<Renderer> renderers;
  for (const char* mesa : {"system", "conda"}) {
    Renderer& renderer =
        renderers.emplace_back(Renderer{fmt::format("{} {}", mesa, name), {"--backend", "gl"}, environment});
    // Two versions of Mesa that share a cache can crash each other.
    renderer.environment.push_back("MESA_SHADER_CACHE_DIR=" +
                                   (setting.work / fmt::format("{}-cache", mesa)).string());
    // conda-forge builds no softpipe.
    if (setting.condaMesa.empty() || driver == "softpipe") return renderers;
  }
  renderers.back().environment.push_back("LD_LIBRARY_PATH=" + (setting.condaMesa / "lib").string());
  return renderers;
}

std::vector<std::string> rowGroupNames() {
  std::vector<std::string> names;
  names.reserve(kRowGroups.size());
  for (const RowGroup& group : kRowGroups) names.emplace_back(group.name);
  return names;
}

std::vector<Row> planRows(const std::string& group, const Setting& setting) {
  for (const RowGroup& candidate : kRowGroups) {
    if (group == candidate.name) return candidate.plan(setting);
  }
  throw std::invalid_argument(fmt::format("'{}' is not one of {}", group, fmt::join(rowGroupNames(), ", ")));
}

}  // namespace s3dref::bench
