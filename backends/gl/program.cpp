#include "backends/gl/program.h"

#include <fmt/format.h>

#include <cstring>

#include "backends/gl/glsl.h"
#include "backends/gl/program_cache.h"

namespace s3dref::backends::gl {
namespace {

std::shared_ptr<LinkedProgram> findOrLink(const raster::Program& program) {
  static auto& cache = *new ProgramCache<LinkedProgram>;  // lives like the Device
  const bool zeroToOne = Device::instance().abilities().zeroToOneDepth;
  const ClipDepth clipDepth = zeroToOne ? ClipDepth::zeroToOne : ClipDepth::minusOneToOne;
  const std::string vertex = toGlsl(program.vertex, clipDepth);
  const std::string fragment = toGlsl(program.fragment, clipDepth);
  return cache.findOrMake(vertex + fragment,
                          [&] { return std::make_shared<LinkedProgram>(vertex, fragment); });
}

std::string readLog(PFNGLGETSHADERINFOLOGPROC getLog, GLuint name) {
  std::string log(2048, '\0');
  GLsizei length = 0;
  getLog(name, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

// Returns the compiler's log.
std::string attachShader(GLuint program, GLenum stage, const std::string& source) {
  const GLuint shader = glCreateShader(stage);
  const char* text = source.c_str();
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);  // it stays while it is attached
  return readLog(glGetShaderInfoLog, shader);
}

}  // namespace

LinkedProgram::LinkedProgram(const std::string& vertexSource, const std::string& fragmentSource) {
  std::string log = attachShader(name(), GL_VERTEX_SHADER, vertexSource);
  log += attachShader(name(), GL_FRAGMENT_SHADER, fragmentSource);
  glLinkProgram(name());
  GLint linked = GL_FALSE;
  glGetProgramiv(name(), GL_LINK_STATUS, &linked);
  Device::instance().require(linked == GL_TRUE,
                             "what a program needs: " + log + readLog(glGetProgramInfoLog, name()));

  vertexConstants_.location = glGetUniformLocation(name(), "vc");
  fragmentConstants_.location = glGetUniformLocation(name(), "fc");
  glUseProgram(name());
  for (int slot = 0; slot < agal::kMaxSamplers; ++slot) {
    glUniform1i(glGetUniformLocation(name(), fmt::format("s{}", slot).c_str()), slot);
  }
}

void LinkedProgram::Constants::set(const std::vector<agal::Vec4>& wanted) {
  if (wanted.empty()) return;
  const std::size_t byteCount = wanted.size() * sizeof(agal::Vec4);
  if (values.size() == wanted.size() && std::memcmp(values.data(), wanted.data(), byteCount) == 0) return;
  values = wanted;
  glUniform4fv(location, static_cast<GLsizei>(values.size()), values.front().data());
}

void LinkedProgram::setConstants(const std::vector<agal::Vec4>& vertex,
                                 const std::vector<agal::Vec4>& fragment) {
  vertexConstants_.set(vertex);
  fragmentConstants_.set(fragment);
}

ProgramStore::ProgramStore(const raster::Program& program)
    : linked_(findOrLink(program)), packedConstants_(packedConstants(program.fragment)) {}

void ProgramStore::setConstants(const raster::Draw& draw) {
  std::vector<agal::Vec4> packed(packedConstants_.size());
  for (std::size_t i = 0; i < packed.size(); ++i) packed[i] = draw.fragmentConstants[packedConstants_[i]];
  linked_->setConstants(draw.vertexConstants, packed);
}

}  // namespace s3dref::backends::gl
