#include "oracle/suspects/tampering.h"

#include <algorithm>
#include <map>

#include "base/image/premultiply.h"
#include "oracle/suspects/program_edits.h"
#include "rasterizer/argb.h"
#include "rasterizer/forwarding_engine.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle {
namespace {

class TamperedEngine final : public raster::ForwardingEngine {
 public:
  TamperedEngine(std::shared_ptr<raster::Engine> inner, Tampering tampering)
      : ForwardingEngine(std::move(inner)), tampering_(std::move(tampering)) {}

  void prepare(const raster::ProgramPtr& program) override { ForwardingEngine::prepare(edited(program)); }
  void reserve(const raster::Target& target) override { ForwardingEngine::reserve(edited(target)); }

  using ForwardingEngine::write;
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    if (tampering_.texels) tampering_.texels(texels, level);
    ForwardingEngine::write(texture, face, level, std::move(texels));
  }

  void clear(const raster::Target& target, const raster::Clear& values) override {
    raster::Clear changed = values;
    if (tampering_.clear) tampering_.clear(changed);
    ForwardingEngine::clear(edited(target), changed);
  }

  void draw(const raster::Target& target, raster::Draw call) override {
    const DrawPlace place{target, drawCount_++};
    if (tampering_.draw) tampering_.draw(call, place);
    if (tampering_.program) {
      call.program = edited(call.program);
      const agal::Vec4 constant = tampering_.constant ? tampering_.constant(place) : agal::Vec4{};
      call.vertexConstants.resize(call.program->vertexUsage.constantCount, constant);
      call.fragmentConstants.resize(call.program->fragmentUsage.constantCount, constant);
    }
    if (call.triangleCount > 0) ForwardingEngine::draw(edited(target), std::move(call));
  }

  void present(const raster::Target& target) override { ForwardingEngine::present(edited(target)); }

  std::vector<std::uint32_t> readDepthStencil(const raster::Target& target) override {
    return ForwardingEngine::readDepthStencil(edited(target));
  }

 private:
  raster::Target edited(raster::Target target) const {
    if (tampering_.target) tampering_.target(target);
    return target;
  }

  raster::ProgramPtr edited(const raster::ProgramPtr& program) {
    if (!tampering_.program) return program;
    raster::ProgramPtr& known = programs_[program];
    if (known) return known;
    agal::Program vertex = program->vertex;
    agal::Program fragment = program->fragment;
    tampering_.program(vertex);
    tampering_.program(fragment);
    return known = std::make_shared<const raster::Program>(std::move(vertex), std::move(fragment));
  }

  Tampering tampering_;
  std::size_t drawCount_ = 0;
  std::map<std::weak_ptr<const raster::Program>, raster::ProgramPtr, std::owner_less<>> programs_;
};

std::function<void(agal::Program&)> positionEdit(const char* code) {
  return [code](agal::Program& program) {
    if (program.type == ProgramType::vertex) editOutput(program, code);
  };
}

void mirrorState(raster::Draw& draw, int height) {
  draw.scissor = {draw.scissor.left, height - draw.scissor.bottom, draw.scissor.right,
                  height - draw.scissor.top};
  std::swap(draw.depthStencil.front, draw.depthStencil.back);
  if (draw.culling == TriangleFace::front || draw.culling == TriangleFace::back) {
    draw.culling = draw.culling == TriangleFace::front ? TriangleFace::back : TriangleFace::front;
  }
}

}  // namespace

EngineFilter filterFor(Tampering tampering) {
  return [tampering = std::move(tampering)](std::shared_ptr<raster::Engine> engine) {
    return std::make_shared<TamperedEngine>(std::move(engine), tampering);
  };
}

Tampering ofDraws(const std::function<void(raster::Draw&)>& change) {
  return {.draw = [change](raster::Draw& draw, const DrawPlace& /*place*/) { change(draw); }};
}

Tampering ofSamplers(const std::function<void(raster::SamplerBinding&)>& change) {
  return ofDraws([change](raster::Draw& draw) { std::ranges::for_each(draw.samplers, change); });
}

Tampering ofTexels(const std::function<std::uint32_t(std::uint32_t)>& change) {
  return {.texels = [change](raster::Texels& texels, int /*level*/) {
    const raster::TexelFormat format = texels.format;
    if (format == raster::TexelFormat::rgbaHalf) return;  // 8 bits would lose more than the mistake does
    texels = convert(std::move(texels), raster::TexelFormat::bgra8);
    for (std::size_t at = 0; at < texels.bytes.size(); at += 4) {
      raster::storeBytes(&texels.bytes[at], change(raster::loadBytes<std::uint32_t>(&texels.bytes[at])));
    }
    texels = convert(std::move(texels), format);
  }};
}

Tampering shiftedBy(float x, float y) {
  return {.program = positionEdit("mul vt1, vc0, vt0.w \n add vt0, vt0, vt1"),
          .constant = [x, y](const DrawPlace& place) {
            return agal::Vec4{2 * x / place.target.width(), -2 * y / place.target.height(), 0, 0};
          }};
}

Tampering withOpenGlDepthRange() {
  return {.program = positionEdit("add vt0.z, vt0.z, vt0.w \n mul vt0.z, vt0.z, vc0.x"),
          .constant = [](const DrawPlace& /*place*/) { return agal::Vec4{0.5F}; }};
}

Tampering withRenderedTexturesFlipped() {
  return {.draw =
              [](raster::Draw& draw, const DrawPlace& place) {
                if (!place.isBackBuffer()) mirrorState(draw, place.target.height());
              },
          .program = positionEdit("mul vt0.y, vt0.y, vc0.x"),
          .constant = [](const DrawPlace& place) { return agal::Vec4{place.isBackBuffer() ? 1.0F : -1.0F}; }};
}

Tampering withoutMipmaps() {
  return ofSamplers([](raster::SamplerBinding& sampler) { sampler.state.mipFilter = MipFilter::mipnone; });
}

Tampering withLevelOfDetailBiased(int eighths) {
  return {.program = [eighths](agal::Program& program) {
    for (agal::Instruction& instruction : program.instructions) {
      if (program.type == ProgramType::fragment && instruction.opcode == agal::Opcode::tex)
        instruction.sampler.biasEighths += eighths;
    }
  }};
}

Tampering onlyWithin(const raster::PixelRect& window) {
  return {.draw = [window](raster::Draw& draw, const DrawPlace& place) {
    if (place.isBackBuffer()) draw.scissor = draw.scissor.intersection(window);
    if (draw.scissor.empty()) draw.triangleCount = 0;
  }};
}

Tampering withSamplesOf(const GpuModel& gpu) {
  return {.target = [gpu](raster::Target& target) { target.samples = gpu.samplesFor(target.samples); }};
}

std::uint32_t withRedAndBlueSwapped(std::uint32_t colour) {
  return argb::pack(argb::level(colour, 2), argb::level(colour, 1), argb::level(colour, 0),
                    argb::alpha(colour));
}

std::uint32_t timesOwnAlpha(std::uint32_t colour) { return premultiplied(colour); }

BitmapData flippedVertically(BitmapData image) {
  for (int y = 0; y < image.height / 2; ++y) {
    std::swap_ranges(&image.at(0, y), &image.at(0, y) + image.width, &image.at(0, image.height - 1 - y));
  }
  return image;
}

}  // namespace s3dref::oracle
