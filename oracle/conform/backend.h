#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "oracle/range/gpu_model.h"
#include "oracle/suite/result.h"
#include "scene/script.h"

// A renderer to be judged, as the judges see it: a scene goes in, and frames and error numbers come out.
namespace s3dref::oracle {

// What a backend states about itself.
struct BackendFacts {
  std::string name;
  std::string version;
  GpuModel gpu = {};
  std::optional<Profile> highestProfile = std::nullopt;  // none if it runs all
};

struct ThrownError {
  std::size_t call = 0;
  int number = 0;
};

struct Rendering {
  std::vector<BitmapData> frames;
  std::vector<ThrownError> errors;
};

// The backend gave no rendering.
class BackendFailure : public std::runtime_error {
 public:
  BackendFailure(Status kind, const std::string& cause) : std::runtime_error(cause), status(kind) {}

  Status status;  // unsupported, failed, crashed, timeout or garbled
};

class Backend {
 public:
  virtual ~Backend() = default;

  virtual BackendFacts facts() const = 0;
  // Tests depth and stencil in the `gpu` order. Any thread may call it, also after a BackendFailure.
  virtual Rendering render(const scene::Script& script) = 0;
};

}  // namespace s3dref::oracle
