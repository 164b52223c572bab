#include "conform/reduce/reduce.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "conform/reduce/stages.h"
#include "conform/reduce/symptom.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

struct ReductionStage {
  std::string_view name;
  void (*run)(Shrinker&);
};

// These are repeated until none gains anything; the others make the result easy to read, and run once.
constexpr auto kShrinkingStages = std::to_array<ReductionStage>({{"draws", dropDraws},
                                                                 {"resources", dropResources},
                                                                 {"calls", dropCalls},
                                                                 {"sizes", shrinkBackBuffer},
                                                                 {"triangles", dropTriangles},
                                                                 {"instructions", dropInstructions},
                                                                 {"textures", shrinkTextures}});
constexpr auto kPolishingStages = std::to_array<ReductionStage>({{"vertices", dropVertices},
                                                                 {"constants", dropConstants},
                                                                 {"resources", dropResources},
                                                                 {"calls", dropCalls},
                                                                 {"numbers", roundNumbers}});

}  // namespace

std::optional<Reduction> reduce(const Examiner& examiner, const scene::Script& script,
                                const ReduceOptions& options) {
  Symptom symptom(examiner, script);
  if (!symptom.exists()) return std::nullopt;
  Shrinker shrinker(symptom.start(), options.maxRuns, std::bind_front(&Symptom::showsIn, &symptom));
  if (const scene::Script& whole = symptom.start(); whole.frameCount > 1)
    shrinker.attempt(withCalls(whole, surveyFrame(whole, whole.frameCount - 1).calls));
  const auto runAll = [&](std::span<const ReductionStage> stages) {
    const int atStart = shrinker.gains();
    for (const ReductionStage& stage : stages) {
      const int before = shrinker.gains();
      stage.run(shrinker);
      if (shrinker.gains() > before && options.onProgress) options.onProgress(stage.name, shrinker.best());
    }
    return shrinker.gains() > atStart;
  };
  while (runAll(kShrinkingStages)) {
  }
  runAll(kPolishingStages);

  Reduction reduction{shrinker.best(), symptom.description(), shrinker.runs(), shrinker.isExhausted()};
  reduction.script.description =
      fmt::format("On {}: {}", describe(examiner.backend.facts()), reduction.failure);
  return reduction;
}

}  // namespace s3dref::conform
