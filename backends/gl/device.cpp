#include "backends/gl/device.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <set>

#include "oracle/gpu/sample_counts.h"

namespace s3dref::backends::gl {
namespace {

// A driver may keep several error flags, and may never run out of them once it has lost the context.
std::set<GLenum> takeErrors() {
  std::set<GLenum> errors;
  for (GLenum error = glGetError(); error != GL_NO_ERROR && errors.insert(error).second;)
    error = glGetError();
  return errors;
}

std::vector<int> sampleCountsOf(GLenum format) {
  GLint count = 0;
  glGetInternalformativ(GL_RENDERBUFFER, format, GL_NUM_SAMPLE_COUNTS, 1, &count);
  std::vector<int> counts(count);
  if (count > 0) glGetInternalformativ(GL_RENDERBUFFER, format, GL_SAMPLES, count, counts.data());
  // NVIDIA also lists modes that shade several times a pixel, or store fewer colours than samples.
  if (epoxy_has_gl_extension("GL_NV_internalformat_sample_query")) {
    std::erase_if(counts, [&](int samples) {
      GLint isConformant = GL_TRUE;
      glGetInternalformatSampleivNV(GL_RENDERBUFFER, format, samples, GL_CONFORMANT_NV, 1, &isConformant);
      return isConformant == GL_FALSE;
    });
  }
  return oracle::sampleCountsAmong(counts);
}

// Each format has its own, and a target needs the same for all its buffers.
std::vector<int> querySampleCounts() {
  std::vector<int> counts;
  std::ranges::set_intersection(sampleCountsOf(GL_RGBA8), sampleCountsOf(GL_DEPTH24_STENCIL8),
                                std::back_inserter(counts));
  return counts;
}

void deleteObject(Object::Kind kind, GLuint name) {
  switch (kind) {
    case Object::Kind::buffer: return glDeleteBuffers(1, &name);
    case Object::Kind::texture: return glDeleteTextures(1, &name);
    case Object::Kind::renderbuffer: return glDeleteRenderbuffers(1, &name);
    case Object::Kind::framebuffer: return glDeleteFramebuffers(1, &name);
    case Object::Kind::sampler: return glDeleteSamplers(1, &name);
    case Object::Kind::program: return glDeleteProgram(name);
  }
}

}  // namespace

int queryInteger(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

Device& Device::instance() {
  // Never destroyed: resources may outlive any other owner, and drivers shut themselves down at exit.
  static Device& device = *new Device;
  return device;
}

Device::Device() : context_(openEglContext()) {
  run([this] {
    query();
    GLuint vertexArray = 0;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glDisable(GL_DITHER);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (abilities_.desktop) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    if (abilities_.zeroToOneDepth) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  });
}

void Device::query() {
  driver_.name = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
  driver_.version = reinterpret_cast<const char*>(glGetString(GL_VERSION));
  driver_.gpu.subPixelBits = std::min(queryInteger(GL_SUBPIXEL_BITS), 8);
  driver_.gpu.sampleCounts = querySampleCounts();

  driver_.devices = describeEglDevices(context_);
  const auto has = epoxy_has_gl_extension;
  const bool desktop = abilities_.desktop = epoxy_is_desktop_gl();
  abilities_.bgraTextures = desktop || has("GL_EXT_texture_format_BGRA8888");
  abilities_.depthReads = desktop || has("GL_NV_read_depth_stencil");
  abilities_.halfFloatTargets =
      desktop || has("GL_EXT_color_buffer_float") || has("GL_EXT_color_buffer_half_float");
  abilities_.zeroToOneDepth = has("GL_EXT_clip_control") || has("GL_ARB_clip_control");
  abilities_.polygonMode = desktop || has("GL_NV_polygon_mode");
  abilities_.maxImageSide =
      std::min(queryInteger(GL_MAX_TEXTURE_SIZE), queryInteger(GL_MAX_RENDERBUFFER_SIZE));
  if (has("GL_EXT_texture_filter_anisotropic")) {
    abilities_.maxAnisotropy = queryInteger(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT);
  }
}

void Device::run(const std::function<void()>& work) {
  const std::lock_guard contextLock(contextMutex_);
  const CurrentContext current(context_);
  takeErrors();  // drops what a failed batch left
  work();

  const std::lock_guard deletionsLock(deletionsMutex_);
  for (const auto& deletion : std::exchange(deletions_, {})) deletion();
  checkErrors();
}

void Device::checkErrors() const {
  const std::set<GLenum> errors = takeErrors();
  require(!errors.contains(GL_OUT_OF_MEMORY), "the memory for this scene");
  if (!errors.empty())
    throw std::runtime_error(fmt::format("{}: OpenGL error {:#x}", driver_.name, *errors.begin()));
}

void Device::deleteLater(std::function<void()> deletion) {
  const std::lock_guard lock(deletionsMutex_);
  deletions_.push_back(std::move(deletion));
}

void Device::require(bool ability, std::string_view what) const {
  if (!ability) throw Unsupported(fmt::format("the driver {} lacks {}", driver_.name, what));
}

Object::Object(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::buffer: glGenBuffers(1, &name_); break;
    case Kind::texture: glGenTextures(1, &name_); break;
    case Kind::renderbuffer: glGenRenderbuffers(1, &name_); break;
    case Kind::framebuffer: glGenFramebuffers(1, &name_); break;
    case Kind::sampler: glGenSamplers(1, &name_); break;
    case Kind::program: name_ = glCreateProgram(); break;
  }
}

Object::~Object() {
  if (name_ != 0) Device::instance().deleteLater([kind = kind_, name = name_] { deleteObject(kind, name); });
}

}  // namespace s3dref::backends::gl
