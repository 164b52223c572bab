#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "oracle/gpu/gpu_model.h"
#include "oracle/range/values/doubt.h"
#include "rasterizer/engine.h"
#include "s3dref/bitmap_data.h"
#include "scene/model/script.h"

// The frames that a conformant GPU could draw for a scene.
namespace s3dref::oracle {

inline constexpr std::int32_t kNoCall = -1;

struct DoubtedDraw {
  std::int32_t call = kNoCall;
  Doubt doubt = {};
  std::uint16_t token = 0;  // of the fragment program, from 1, if errors were traced to one

  auto operator<=>(const DoubtedDraw&) const = default;  // NOLINT(modernize-use-nullptr): a false alarm
};

struct FrameBounds {
  int index = 0;
  BitmapData low;  // each channel of each pixel lies between these two, inclusive
  BitmapData high;
  // For each pixel, the index of the last draw that may have coloured it, or kNoCall if none has since the
  // last clear.
  std::vector<std::int32_t> lastDraw;
  // For each pixel, where most of its width comes from. Empty if that is not known.
  std::vector<DoubtedDraw> doubts = {};
  // Our own frame, with the GPU's sample counts, and then the scene's other readings. Bounds that were stored
  // may have none.
  std::vector<BitmapData> references = {};
  std::map<std::int32_t, raster::ProgramPtr> programs = {};  // by call, if errors were traced
};

// Puts something between the scene and an engine, such as a fault whose effect is wanted.
using EngineFilter = std::function<std::shared_ptr<raster::Engine>(std::shared_ptr<raster::Engine>)>;

struct BoundsOptions {
  GpuModel gpu = {};
  int threads = 0;                              // 0: one for each core
  std::optional<int> onlyFrame = std::nullopt;  // or else all
  TestOrder order = TestOrder::gpu;             // no GPU can do the other
  EngineFilter filter = nullptr;
  std::optional<std::chrono::duration<double>> timeLimit = std::nullopt;
  std::shared_ptr<const scene::Excerpt> excerpt = nullptr;  // of onlyFrame, once it has been found
  bool tracesErrors = false;  // to their instructions, which takes several times as long
  InstructionSet instructionSet = availableInstructionSets().front();
};

// With the excerpt of onlyFrame, or else of the last frame, so that many replays need one search for it.
BoundsOptions forOneFrame(const scene::Script& script, BoundsOptions options);

// Throws SceneError.
void computeBounds(const scene::Script& script, const BoundsOptions& options,
                   const std::function<void(FrameBounds&&)>& receive);

}  // namespace s3dref::oracle
