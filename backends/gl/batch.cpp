#include "backends/gl/batch.h"

namespace s3dref::backends::gl {
namespace {

TextureStore::DepthStencil& depthStencilOf(const raster::Target& target) {
  return TextureStore::of(*target.colours.front().texture).depthStencil(target.samples);
}

void noteDrawn(const raster::Target& target) {
  for (const raster::Attachment& colour : target.colours)
    TextureStore::of(*colour.texture).noteDrawn(colour.face);
}

void setClearColour(const std::array<double, 4>& colour, raster::TexelFormat format) {
  const auto channel = [&](int i) {
    return static_cast<float>(format == raster::TexelFormat::rgbaHalf ? colour[i]
                                                                      : raster::clearByte(colour[i]) / 255.0);
  };
  glClearColor(channel(0), channel(1), channel(2), channel(3));
}

void drawElements(GLenum primitive, int firstIndex, int indexCount, int instanceCount) {
  const std::uintptr_t byteOffset = sizeof(std::uint16_t) * firstIndex;
  glDrawElementsInstanced(primitive, indexCount, GL_UNSIGNED_SHORT, std::bit_cast<const void*>(byteOffset),
                          instanceCount);
}

void drawTriangles(const raster::Draw& call) {
  drawElements(GL_TRIANGLES, call.firstIndex, 3 * call.triangleCount, call.instanceCount);
}

// OpenGL ES has no wireframe of its own. Lines can stand in for it, but they do not face either way.
void drawEdgesAsLines(const raster::Draw& call) {
  Device::instance().require(
      call.culling == TriangleFace::none && call.depthStencil.front == call.depthStencil.back,
      "wireframe with culling or a two-sided stencil (GL_NV_polygon_mode)");
  const int cornerCount = 3 * call.triangleCount;
  const auto* corners = static_cast<const std::uint16_t*>(
      glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, 2 * call.firstIndex, 2 * cornerCount, GL_MAP_READ_BIT));
  Device::instance().require(corners != nullptr, "a way to read an index buffer");
  std::vector<std::uint16_t> ends;
  for (int i = 0; i < cornerCount; ++i)
    ends.insert(ends.end(), {corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]});
  glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);

  const Object lines(Object::Kind::buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, lines.name());
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(2 * ends.size()), ends.data(),
               GL_STREAM_DRAW);
  drawElements(GL_LINES, 0, 2 * cornerCount, call.instanceCount);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, bufferNameOf(*call.indices));
}

void drawWireframe(const raster::Draw& call) {
  if (!Device::instance().abilities().polygonMode) return drawEdgesAsLines(call);
  glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
  drawTriangles(call);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
}

}  // namespace

void Batch::forgetBindings() {
  boundTarget_.reset();
  state_ = State();
}

void Batch::prepare(const raster::Program& program) {
  forgetBindings();
  ProgramStore::of(program);
}

void Batch::write(const raster::Buffer& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes) {
  glBindBuffer(GL_COPY_WRITE_BUFFER, bufferNameOf(buffer));
  // Replacing the whole buffer lets the driver go on without waiting for the draws that read it.
  const auto size = static_cast<GLsizeiptr>(bytes.size());
  if (bytes.size() == buffer.byteCount)
    return glBufferData(GL_COPY_WRITE_BUFFER, size, bytes.data(), GL_STATIC_DRAW);
  glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(byteOffset), size, bytes.data());
}

void Batch::write(const raster::Texture& texture, int face, int level, raster::Texels texels) {
  forgetBindings();
  TextureStore::of(texture).write(face, level, std::move(texels));
}

void Batch::bind(const raster::Target& target, TextureStore::Colours colours) {
  if (boundTarget_ == target) return;
  forgetBindings();
  std::vector<Image> images;
  for (const raster::Attachment& colour : target.colours) {
    TextureStore& store = TextureStore::of(*colour.texture);
    images.push_back(store.prepareForDrawing(colour.face, target.samples, colours));
  }

  framebuffer_ = Object(Object::Kind::framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_->name());
  std::vector<GLenum> outputs(images.size(), GL_NONE);
  for (GLenum slot = 0; slot < images.size(); ++slot) {
    if (target.isOverridden(slot)) continue;
    outputs[slot] = GL_COLOR_ATTACHMENT0 + slot;
    images[slot].attach(GL_FRAMEBUFFER, outputs[slot]);
  }
  glDrawBuffers(static_cast<GLsizei>(outputs.size()), outputs.data());
  if (target.hasDepthStencil) {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              depthStencilOf(target).buffer.name());
  }
  Device::instance().require(glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE,
                             "render targets of this format and sample count");
  glViewport(0, 0, target.width(), target.height());
  boundTarget_ = target;
}

void Batch::reserve(const raster::Target& target) {
  forgetBindings();
  for (const raster::Attachment& colour : target.colours) {
    TextureStore::of(*colour.texture).reserve(colour.face, target.samples);
  }
  if (target.hasDepthStencil) depthStencilOf(target);
}

void Batch::clear(const raster::Target& target, const raster::Clear& values) {
  bind(target, values.colour ? TextureStore::Colours::aboutToBeCleared : TextureStore::Colours::kept);
  GLbitfield buffers = 0;
  if (values.colour) {
    setClearColour(*values.colour, target.format());
    buffers |= GL_COLOR_BUFFER_BIT;
  }
  if (target.hasDepthStencil) {
    const bool blank = std::exchange(depthStencilOf(target).blank, false);
    glClearDepthf(values.depth.value_or(0));
    glClearStencil(values.stencil.value_or(0));
    if (blank || values.depth) buffers |= GL_DEPTH_BUFFER_BIT;
    if (blank || values.stencil) buffers |= GL_STENCIL_BUFFER_BIT;
  }
  state_.applyForClear();
  glClear(buffers);
  noteDrawn(target);
}

void Batch::resume(const raster::Target& target) {
  bind(target, TextureStore::Colours::kept);
  if (target.hasDepthStencil && depthStencilOf(target).blank) clear(target, {});
}

void Batch::draw(const raster::Target& target, const raster::Draw& call) {
  for (const raster::SamplerBinding& binding : call.samplers) {
    const bool mipmapped = binding.state.mipFilter != MipFilter::mipnone;
    if (TextureStore::of(*binding.texture).prepareForSampling(mipmapped)) forgetBindings();
  }
  resume(target);
  state_.apply(call, target);
  if (call.triangleCount > 0) call.fillMode == FillMode::solid ? drawTriangles(call) : drawWireframe(call);
  noteDrawn(target);
}

void Batch::present(const raster::Target& target) {
  forgetBindings();
  for (const raster::Attachment& colour : target.colours)
    TextureStore::of(*colour.texture).present(colour.face);
}

raster::Texels Batch::read(const raster::Texture& texture, int face, int level) {
  forgetBindings();
  return TextureStore::of(texture).read(face, level);
}

std::vector<std::uint32_t> Batch::readDepthStencil(const raster::Target& target) {
  const Device& device = Device::instance();
  device.require(device.abilities().depthReads, "a way to read depth and stencil (GL_NV_read_depth_stencil)");
  device.require(target.samples == 1, "a way to read the depth and stencil of samples");
  resume(target);
  std::vector<std::uint32_t> values(static_cast<std::size_t>(target.width()) * target.height());
  glReadPixels(0, 0, target.width(), target.height(), GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, values.data());
  return values;
}

}  // namespace s3dref::backends::gl
