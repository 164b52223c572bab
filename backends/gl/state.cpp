#include "backends/gl/state.h"

#include <fmt/format.h>

#include <bitset>
#include <map>

#include "backends/gl/texture.h"

namespace s3dref::backends::gl {
namespace {

struct BufferContents : raster::Contents {
  explicit BufferContents(const raster::Buffer& resource) {
    const std::vector<std::uint8_t> zeros(resource.byteCount);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.name());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(zeros.size()), zeros.data(), GL_STATIC_DRAW);
  }

  Object buffer{Object::Kind::buffer};
};

// Remembers the wanted value, and says whether the driver has to hear of it.
template <class T>
bool changes(std::optional<T>& known, const std::type_identity_t<T>& wanted) {
  if (known.has_value() && *known == wanted) return false;
  known.emplace(wanted);
  return true;
}

void setEnabled(GLenum feature, bool enabled) { enabled ? glEnable(feature) : glDisable(feature); }

// OpenGL numbers them in the same order.
GLenum toGl(CompareMode mode) { return GL_NEVER + static_cast<GLenum>(mode); }

GLenum toGl(StencilAction action) {
  constexpr std::array<GLenum, 8> kActions{GL_KEEP, GL_ZERO, GL_REPLACE,   GL_INVERT,
                                           GL_INCR, GL_DECR, GL_INCR_WRAP, GL_DECR_WRAP};
  return kActions[static_cast<int>(action)];
}

GLenum toGl(BlendFactor factor) {
  constexpr std::array<GLenum, 10> kFactors{GL_ZERO,
                                            GL_ONE,
                                            GL_SRC_COLOR,
                                            GL_SRC_ALPHA,
                                            GL_DST_COLOR,
                                            GL_DST_ALPHA,
                                            GL_ONE_MINUS_SRC_COLOR,
                                            GL_ONE_MINUS_SRC_ALPHA,
                                            GL_ONE_MINUS_DST_COLOR,
                                            GL_ONE_MINUS_DST_ALPHA};
  return kFactors[static_cast<int>(factor)];
}

GLint minificationFilter(agal::SamplerState state) {
  const bool nearest = state.filter == TextureFilter::nearest;
  if (state.mipFilter == MipFilter::mipnone) return nearest ? GL_NEAREST : GL_LINEAR;
  if (state.mipFilter == MipFilter::mipnearest)
    return nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_NEAREST;
  return nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
}

Object makeSampler(agal::SamplerState state, int finestLevel) {
  Object sampler(Object::Kind::sampler);
  const auto set = [&](GLenum parameter, GLint value) {
    glSamplerParameteri(sampler.name(), parameter, value);
  };
  const auto wrapFor = [&](WrapMode repeatsThisAxis) {
    return state.wrap == WrapMode::repeat || state.wrap == repeatsThisAxis ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  };
  set(GL_TEXTURE_WRAP_S, wrapFor(WrapMode::repeat_u_clamp_v));
  set(GL_TEXTURE_WRAP_T, wrapFor(WrapMode::clamp_u_repeat_v));
  set(GL_TEXTURE_MIN_FILTER, minificationFilter(state));
  set(GL_TEXTURE_MAG_FILTER, state.filter == TextureFilter::nearest ? GL_NEAREST : GL_LINEAR);
  if (finestLevel > 0) set(GL_TEXTURE_MIN_LOD, finestLevel);
  if (state.filter >= TextureFilter::anisotropic2x) {
    const int ratio = 2 << (static_cast<int>(state.filter) - static_cast<int>(TextureFilter::anisotropic2x));
    const Device& device = Device::instance();
    device.require(ratio <= device.abilities().maxAnisotropy,
                   fmt::format("{}x anisotropic filtering", ratio));
    set(GL_TEXTURE_MAX_ANISOTROPY_EXT, ratio);
  }
  return sampler;
}

GLuint samplerNameFor(agal::SamplerState state, int finestLevel) {
  using Key = std::tuple<WrapMode, TextureFilter, MipFilter, int>;
  static auto& samplers = *new std::map<Key, Object>;  // lives like the Device
  const Key key{state.wrap, state.filter, state.mipFilter, finestLevel};
  if (!samplers.contains(key)) samplers.emplace(key, makeSampler(state, finestLevel));
  return samplers.at(key).name();
}

void setStencilFace(GLenum side, const raster::StencilFace& face, const raster::DepthStencilState& state) {
  glStencilFuncSeparate(side, toGl(face.compare), state.reference, state.readMask);
  glStencilOpSeparate(side, toGl(face.onDepthPassStencilFail), toGl(face.onDepthFail), toGl(face.onBothPass));
}

void setAttributePointer(const raster::VertexStream& stream, GLuint buffer) {
  const bool bytes = stream.format == VertexFormat::bytes4;
  const std::uintptr_t byteOffset = 4 * stream.offsetWords;
  glBindBuffer(GL_ARRAY_BUFFER, buffer);
  glVertexAttribPointer(stream.attribute, bytes ? 4 : static_cast<int>(stream.format) + 1,
                        bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, bytes, 4 * stream.strideWords,
                        std::bit_cast<const void*>(byteOffset));
  glVertexAttribDivisor(stream.attribute, stream.instancesPerElement);
}

}  // namespace

GLuint bufferNameOf(const raster::Buffer& buffer) {
  return raster::contentsOf<BufferContents>(buffer).buffer.name();
}

void State::apply(const raster::Draw& draw, const raster::Target& target) {
  const bool whole = draw.scissor == raster::PixelRect{0, 0, target.width(), target.height()};
  setScissor(whole ? std::nullopt : std::optional(draw.scissor));
  setCulling(draw.culling);
  setDepthTest(draw.depthStencil);
  setStencilTest(draw.depthStencil);
  setBlending(draw.blend.source, draw.blend.destination);
  setColourMask(draw.blend.colourMask);

  ProgramStore& program = ProgramStore::of(*draw.program);
  if (changes(program_, program.name())) glUseProgram(program.name());
  program.setConstants(draw);
  for (const raster::SamplerBinding& binding : draw.samplers) setSampler(binding);
  setStreams(draw.streams);
  if (changes(indices_, bufferNameOf(*draw.indices))) glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, *indices_);
}

void State::applyForClear() {
  setScissor(std::nullopt);
  setDepthTest({});
  setStencilTest({});
  setColourMask(raster::BlendState().colourMask);
}

void State::setScissor(const std::optional<raster::PixelRect>& scissor) {
  if (!changes(scissor_, scissor)) return;
  setEnabled(GL_SCISSOR_TEST, scissor.has_value());
  if (!scissor) return;
  glScissor(scissor->left, scissor->top, scissor->right - scissor->left, scissor->bottom - scissor->top);
}

// With y turned over, Stage3D's clockwise front is OpenGL's anticlockwise one.
void State::setCulling(TriangleFace culling) {
  if (!changes(culling_, culling)) return;
  setEnabled(GL_CULL_FACE, culling != TriangleFace::none);
  if (culling == TriangleFace::front) glCullFace(GL_FRONT);
  if (culling == TriangleFace::back) glCullFace(GL_BACK);
  if (culling == TriangleFace::frontAndBack) glCullFace(GL_FRONT_AND_BACK);
}

void State::setDepthTest(const raster::DepthStencilState& state) {
  if (!changes(depthTest_, {state.depthMask, state.depthCompare})) return;
  setEnabled(GL_DEPTH_TEST, state.depthMask || state.depthCompare != CompareMode::always);
  glDepthFunc(toGl(state.depthCompare));
  glDepthMask(state.depthMask);
}

void State::setStencilTest(const raster::DepthStencilState& state) {
  if (!changes(stencilTest_, {state.front, state.back, state.reference, state.readMask, state.writeMask}))
    return;
  setEnabled(GL_STENCIL_TEST, state.front != raster::StencilFace() || state.back != raster::StencilFace());
  setStencilFace(GL_FRONT, state.front, state);
  setStencilFace(GL_BACK, state.back, state);
  glStencilMask(state.writeMask);
}

void State::setBlending(BlendFactor source, BlendFactor destination) {
  if (!changes(blending_, {source, destination})) return;
  setEnabled(GL_BLEND, source != BlendFactor::one || destination != BlendFactor::zero);
  glBlendFunc(toGl(source), toGl(destination));
}

void State::setColourMask(std::uint8_t mask) {
  const std::bitset<4> writes(mask);
  if (changes(colourMask_, mask)) glColorMask(writes[0], writes[1], writes[2], writes[3]);
}

void State::setStreams(const std::vector<raster::VertexStream>& streams) {
  std::bitset<agal::kMaxAttributes> used;
  for (const raster::VertexStream& stream : streams) {
    used.set(stream.attribute);
    const GLuint buffer = bufferNameOf(*stream.buffer);
    const StreamKey key{buffer, stream.strideWords, stream.offsetWords, stream.format,
                        stream.instancesPerElement};
    if (changes(streams_[stream.attribute], key)) setAttributePointer(stream, buffer);
  }
  for (int attribute = 0; attribute < agal::kMaxAttributes; ++attribute) {
    if (!changes(streamsEnabled_[attribute], used[attribute])) continue;
    used[attribute] ? glEnableVertexAttribArray(attribute) : glDisableVertexAttribArray(attribute);
  }
}

void State::setSampler(const raster::SamplerBinding& binding) {
  const GLuint texture = TextureStore::of(*binding.texture).name();
  if (changes(textures_[binding.slot], texture)) {
    glActiveTexture(GL_TEXTURE0 + binding.slot);
    glBindTexture(binding.texture->faceCount > 1 ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D, texture);
  }
  const GLuint sampler = samplerNameFor(binding.state, binding.finestLevel);
  if (changes(samplers_[binding.slot], sampler)) glBindSampler(binding.slot, sampler);
}

}  // namespace s3dref::backends::gl
