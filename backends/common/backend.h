#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "harness/run/result.h"
#include "oracle/gpu/gpu_model.h"
#include "scene/model/script.h"

// A renderer to be judged, as the judges see it: a scene goes in, and frames and error numbers come out.
namespace s3dref::backends {

// The backend cannot run here, or lacks something that the scene needs. It says nothing against the scene.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Hears, once each, of the ways in which a backend departs from what a scene asks for.
using Notice = std::function<void(const std::string&)>;

struct GpuDevice {
  std::string name;
  bool isHardware = false;
  bool isTaken = false;
};

// What a backend states about itself.
struct BackendFacts {
  std::string name;
  std::string version;
  oracle::GpuModel gpu = {};
  std::optional<Profile> highestProfile = std::nullopt;  // none if it runs all
  std::vector<GpuDevice> devices = {};                   // that it chooses among
  bool timesFrames = false;
};

// "llvmpipe, 22.3"
inline std::string describe(const BackendFacts& facts) {
  return facts.version.empty() ? facts.name : facts.name + ", " + facts.version;
}

struct ThrownError {
  std::size_t call = 0;
  int number = 0;
};

struct Rendering {
  int frameCount = 0;
  std::function<BitmapData(int)> frame;  // reads one when it is needed; throws BackendFailure
  std::vector<ThrownError> errors;
};

// The backend gave no rendering.
class BackendFailure : public std::runtime_error {
 public:
  BackendFailure(harness::Status kind, const std::string& cause) : std::runtime_error(cause), status(kind) {}

  harness::Status status;  // unsupported, failed, crashed, timeout or garbled
};

// The backend's own, around its frames; or ours, around a whole request.
enum class Clock : bool { own, outside };

// Each call plays the scene once, and gives the milliseconds that a frame took; or none, if that clock cannot
// tell. It throws BackendFailure, and must not outlive its backend or script.
using Timer = std::function<std::optional<double>()>;

class Backend {
 public:
  virtual ~Backend() = default;

  virtual BackendFacts facts() const = 0;
  // Tests depth and stencil in the `gpu` order. Any thread may call it, also after a BackendFailure.
  virtual Rendering render(const scene::Script& script) = 0;
  // The script must have a frame.
  virtual Timer timerOf(const scene::Script& /*script*/, Clock /*clock*/) {
    throw BackendFailure(harness::Status::unsupported, "stored frames cannot be timed");
  }
};

}  // namespace s3dref::backends
