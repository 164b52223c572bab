#pragma once

#include <vector>

#include "scene/play/replay.h"

// How long a scene's frames take (docs/cli.md defines what is counted).
namespace s3dref::scene {

struct FrameTime {
  double milliseconds = 0;
  double cpuMilliseconds = 0;  // of all the process's threads
};

// Whether creating, uploading, configuring and copying out count, once the first frame is over.
enum class LaterLoading : bool { leftOut, counted };

// Each frame of one replay. To keep what an engine has compiled, pass the same
// options.engine each time, and discard the first result.
std::vector<FrameTime> timeFrames(const Script& script, const ReplayOptions& options,
                                  LaterLoading loading = LaterLoading::leftOut);

struct Spread {
  double median = 0;
  double least = 0;
  double most = 0;
};

// `values` must not be empty.
Spread spreadOf(std::vector<double> values);

struct Timing {
  Spread perFrame;  // of each repeat's mean over its frames
  Spread cpuPerFrame;
  std::vector<Spread> frames;  // of each frame's own times
};

// One replay to warm up, and then `repeats` timed ones, all on one engine.
Timing timeScript(const Script& script, ReplayOptions options, int repeats);

}  // namespace s3dref::scene
