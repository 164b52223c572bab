#include "backends/gl/egl.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <vector>

#include "base/os/process.h"

namespace s3dref::backends::gl {
namespace {

bool hasClientExtension(const char* name) { return epoxy_has_egl_extension(EGL_NO_DISPLAY, name); }

std::vector<EGLDeviceEXT> listEglDevices() {
  const bool canList =
      hasClientExtension("EGL_EXT_device_enumeration") || hasClientExtension("EGL_EXT_device_base");
  if (!canList || !hasClientExtension("EGL_EXT_platform_device")) return {};
  std::vector<EGLDeviceEXT> devices(64);
  EGLint count = 0;
  eglQueryDevicesEXT(static_cast<EGLint>(devices.size()), devices.data(), &count);
  devices.resize(count);
  return devices;
}

// Returns EGL_NO_DISPLAY on failure.
EGLDisplay startDisplay(EGLenum platform, void* device) {
  EGLDisplay display = eglGetPlatformDisplayEXT(platform, device, nullptr);
  return display != EGL_NO_DISPLAY && eglInitialize(display, nullptr, nullptr) ? display : EGL_NO_DISPLAY;
}

EGLDisplay startChosenDevice(std::string_view choice) {
  const std::vector<EGLDeviceEXT> devices = listEglDevices();
  for (std::size_t i = 0; i < devices.size(); ++i) {
    if (choice != std::to_string(i)) continue;
    if (EGLDisplay display = startDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i])) return display;
    throw Unsupported(fmt::format("S3DREF_GL_DEVICE is {}, but EGL cannot start that device (error {:#x})", i,
                                  eglGetError()));
  }
  throw Unsupported(fmt::format("S3DREF_GL_DEVICE is '{}', but EGL's devices count from 0 and it has {}",
                                choice, devices.size()));
}

bool hasDeviceExtension(EGLDeviceEXT device, const char* name) {
  const char* extensions = eglQueryDeviceStringEXT(device, EGL_EXTENSIONS);
  return extensions != nullptr && epoxy_extension_in_string(extensions, name);
}

bool isHardware(EGLDeviceEXT device) { return !hasDeviceExtension(device, "EGL_MESA_device_software"); }

// Beside another vendor's EGL, Mesa answers for the surfaceless platform with a software driver.
EGLDisplay startAnyDisplay() {
  const char* software = std::getenv("LIBGL_ALWAYS_SOFTWARE");
  const bool wantsSoftware =
      software != nullptr && std::string_view(software) != "0" && std::string_view(software) != "false";
  for (EGLDeviceEXT device : wantsSoftware ? std::vector<EGLDeviceEXT>() : listEglDevices()) {
    if (!isHardware(device)) continue;
    if (EGLDisplay display = startDisplay(EGL_PLATFORM_DEVICE_EXT, device)) return display;
  }
  if (hasClientExtension("EGL_MESA_platform_surfaceless")) {
    if (EGLDisplay display = startDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr)) return display;
  }
  for (EGLDeviceEXT device : listEglDevices()) {
    if (EGLDisplay display = startDisplay(EGL_PLATFORM_DEVICE_EXT, device)) return display;
  }
  throw Unsupported("EGL has no driver that runs without a display");
}

// Its handle is EGL_NO_CONTEXT on failure.
EglContext createContext(EGLDisplay display, EGLenum api, EGLint apiBit, EGLint major, EGLint minor) {
  const std::array<EGLint, 5> wanted{EGL_RENDERABLE_TYPE, apiBit, EGL_SURFACE_TYPE, 0, EGL_NONE};
  const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor,
                                      EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  if (!eglBindAPI(api) || !eglChooseConfig(display, wanted.data(), &config, 1, &count) || count == 0)
    return {};
  return {display, api, eglCreateContext(display, config, EGL_NO_CONTEXT, version.data())};
}

}  // namespace

EglContext openEglContext() {
  if (!epoxy_has_egl()) throw Unsupported("the gl backend needs libEGL.so.1, which is not installed");
  const char* choice = std::getenv("S3DREF_GL_DEVICE");
  EGLDisplay display = choice != nullptr ? startChosenDevice(choice) : startAnyDisplay();

  // EGL makes a context without its API's library, and libepoxy then aborts at the first call.
  EglContext context;
  if (canLoadLibrary("libGLESv2.so.2"))
    context = createContext(display, EGL_OPENGL_ES_API, EGL_OPENGL_ES3_BIT, 3, 0);
  // Some builds of Mesa, conda-forge's among them, leave out OpenGL ES. OpenGL 4.3 includes all of it.
  if (context.handle == EGL_NO_CONTEXT && (canLoadLibrary("libOpenGL.so.0") || canLoadLibrary("libGL.so.1")))
    context = createContext(display, EGL_OPENGL_API, EGL_OPENGL_BIT, 4, 3);
  if (context.handle != EGL_NO_CONTEXT) return context;
  throw Unsupported(
      "the gl backend needs a driver of OpenGL ES 3 and libGLESv2.so.2, or of OpenGL 4.3 and libOpenGL.so.0");
}

std::vector<GpuDevice> describeEglDevices(const EglContext& inUse) {
  constexpr EGLint kRenderer =
      0x335F;  // of EGL_EXT_device_query_name, which is newer than libepoxy's headers
  std::vector<GpuDevice> devices;
  for (EGLDeviceEXT device : listEglDevices()) {
    const char* name = nullptr;
    if (hasDeviceExtension(device, "EGL_EXT_device_query_name"))
      name = eglQueryDeviceStringEXT(device, kRenderer);
    if (name == nullptr && hasDeviceExtension(device, "EGL_EXT_device_drm"))
      name = eglQueryDeviceStringEXT(device, EGL_DRM_DEVICE_FILE_EXT);
    EGLAttrib taken = 0;
    eglQueryDisplayAttribEXT(inUse.display, EGL_DEVICE_EXT, &taken);
    devices.push_back(
        {name != nullptr ? name : "", isHardware(device), taken == reinterpret_cast<EGLAttrib>(device)});
  }
  return devices;
}

CurrentContext::CurrentContext(const EglContext& context) : display_(context.display) {
  // Each thread has its own current API, which decides what the destructor lets go of.
  if (!eglBindAPI(context.api) || !eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context.handle))
    throw Unsupported(fmt::format("EGL cannot use a context with no surface (error {:#x})", eglGetError()));
}

CurrentContext::~CurrentContext() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
}

}  // namespace s3dref::backends::gl
