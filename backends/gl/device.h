#pragma once

#include <epoxy/gl.h>

#include <functional>
#include <mutex>
#include <utility>
#include <vector>

#include "backends/common/backend.h"
#include "backends/gl/egl.h"

namespace s3dref::backends::gl {

// What the driver has beyond OpenGL ES 3.0.
struct Abilities {
  bool desktop = false;  // the context is OpenGL 4.3
  bool bgraTextures = false;
  bool depthReads = false;
  bool halfFloatTargets = false;
  bool zeroToOneDepth = false;
  bool polygonMode = false;
  int maxAnisotropy = 1;
  int maxImageSide = 0;
};

// The process's one OpenGL context. All engines share it, and so the programs that it has compiled.
class Device {
 public:
  // Opens it on first use, or throws Unsupported.
  static Device& instance();

  // Does the work with the context current on this thread, one caller at a time. Letting go of the context
  // makes the driver flush, so work should come in batches.
  void run(const std::function<void()>& work);

  // Callable from any thread; `deletion` runs at the end of the next batch.
  void deleteLater(std::function<void()> deletion);

  // Throws Unsupported, saying that the driver lacks `what`.
  void require(bool ability, std::string_view what) const;

  const BackendFacts& driver() const { return driver_; }
  const Abilities& abilities() const { return abilities_; }

 private:
  Device();
  void query();
  void checkErrors() const;

  EglContext context_;
  BackendFacts driver_;
  Abilities abilities_;
  std::mutex contextMutex_;
  std::mutex deletionsMutex_;
  std::vector<std::function<void()>> deletions_;
};

// For use inside Device::run.
int queryInteger(GLenum name);

// Owns an OpenGL object. It is made inside Device::run, and may be destroyed anywhere.
class Object {
 public:
  enum class Kind : std::uint8_t { buffer, texture, renderbuffer, framebuffer, sampler, program };

  explicit Object(Kind kind);
  Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object();

  GLuint name() const { return name_; }

 private:
  Kind kind_;
  GLuint name_ = 0;
};

}  // namespace s3dref::backends::gl
