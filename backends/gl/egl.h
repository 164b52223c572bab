#pragma once

#include <epoxy/egl.h>

#include <vector>

#include "backends/common/backend.h"

// Finds a driver through EGL, with no window system.
namespace s3dref::backends::gl {

// It needs no surface, and lasts as long as the process.
struct EglContext {
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLenum api = EGL_NONE;
  EGLContext handle = EGL_NO_CONTEXT;
};

// Of OpenGL ES 3, or else of OpenGL 4.3. Throws Unsupported.
EglContext openEglContext();

std::vector<GpuDevice> describeEglDevices(const EglContext& inUse);

// Makes a context current on this thread, for a scope. Throws Unsupported.
class CurrentContext {
 public:
  explicit CurrentContext(const EglContext& context);
  CurrentContext(const CurrentContext&) = delete;
  CurrentContext& operator=(const CurrentContext&) = delete;
  ~CurrentContext();

 private:
  EGLDisplay display_;
};

}  // namespace s3dref::backends::gl
