#include "oracle/range/engine.h"

#include <deque>
#include <utility>

#include "agal_vm/float_mode.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {
namespace {

constexpr int kBandRows = 16;
constexpr int kVerticesPerJob = 256;
constexpr int kTrianglesAtOnce = 2048;

bool holds(const raster::Target& target, const raster::TexturePtr& texture) {
  return std::any_of(target.colours.begin(), target.colours.end(),
                     [&](const raster::Attachment& attachment) { return attachment.texture == texture; });
}

Doubt doubtOfColours(const raster::Draw& draw) {
  Doubt doubt = Doubt::magnifiedError;
  for (const raster::SamplerBinding& sampler : draw.samplers) {
    if (sampler.state.filter > TextureFilter::linear) return Doubt::anisotropy;
    if (rangesOf(sampler.texture).wasRenderedInto()) doubt = Doubt::renderedTexture;
  }
  return doubt;
}

}  // namespace

RangeEngine::RangeEngine(GpuModel gpu, const Allowances& allowed, int threads, std::uint64_t maxMemory)
    : gpu_(std::move(gpu)),
      allowed_(allowed),
      budget_(std::make_shared<MemoryBudget>(maxMemory)),
      pool_(threads > 0 ? threads : std::max(1, static_cast<int>(std::thread::hardware_concurrency()))) {}

void RangeEngine::write(const raster::BufferPtr& buffer, std::size_t byteOffset,
                        std::span<const std::uint8_t> bytes) {
  std::copy(bytes.begin(), bytes.end(), bytesOf(buffer) + byteOffset);
  reference_.write(buffer, byteOffset, bytes);
}

void RangeEngine::write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) {
  const DefaultFloatMode floatMode;
  closeCanvasOf(texture);
  reference_.write(texture, face, level, texels);
  rangesOf(texture).write(face, level, std::move(texels), allowed_);
}

void RangeEngine::clear(const raster::Target& target, const raster::Clear& values) {
  const DefaultFloatMode floatMode;
  Canvas& canvas = canvasFor(target);
  canvas.clear(values, allowed_);
  reference_.clear(canvas.target(), values);
}

void RangeEngine::draw(const raster::Target& target, raster::Draw call) {
  const DefaultFloatMode floatMode;
  Canvas& canvas = canvasFor(target);
  Samplers samplers;
  for (const raster::SamplerBinding& binding : call.samplers)
    samplers[binding.slot].emplace(binding, allowed_);
  const Screen screen = {target.width(), target.height(), allowed_, canvas.sampleReach()};
  const VertexShader vertexShader(call, samplers, screen);
  const Interpreter fragmentProgram(call.program->fragment, call.fragmentConstants, samplers,
                                    Arithmetic(allowed_.fragmentFormat, allowed_.opcodes),
                                    allowed_.kilMaySpoilDerivatives);
  const DepthStencilTests tests(call.depthStencil);
  const Stroke stroke = {call, allowed_, fragmentProgram, tests, canvas, drawNumber_, doubtOfColours(call)};
  for (int instance = 0; instance < call.instanceCount && !call.deadline.passed(); ++instance) {
    drawInstance(stroke, screen, vertexShader, instance);
  }
  reference_.draw(canvas.target(), call);
}

void RangeEngine::drawInstance(const Stroke& stroke, const Screen& screen, const VertexShader& vertexShader,
                               int instance) {
  const raster::Draw& draw = stroke.draw;
  std::vector<std::uint16_t> indices(std::size_t{3} * draw.triangleCount);
  if (indices.empty()) return;
  std::memcpy(indices.data(), bytesOf(draw.indices) + std::size_t{2} * draw.firstIndex, 2 * indices.size());
  for (const raster::VertexStream& stream : draw.streams)
    bytesOf(stream.buffer);  // made before threads race to

  std::vector<std::uint16_t> used = indices;
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  const int usedCount = static_cast<int>(used.size());
  std::vector<Vertex> vertices(used.size());
  pool_.forEach((usedCount + kVerticesPerJob - 1) / kVerticesPerJob, [&](int /*thread*/, int job) {
    Invocation registers{};
    for (int i = job * kVerticesPerJob; i < std::min((job + 1) * kVerticesPerJob, usedCount); ++i) {
      vertices[i] = vertexShader.shade(used[i], instance, registers);
    }
  });

  bool anyUndefined = false;
  std::vector<Triangle> triangles;
  std::deque<Vertex> copies;
  for (int first = 0; first < draw.triangleCount; first += kTrianglesAtOnce) {
    triangles.clear();
    copies.clear();
    for (int i = first; i < std::min(first + kTrianglesAtOnce, draw.triangleCount); ++i) {
      std::array<const Vertex*, 3> corners{};
      for (int k = 0; k < 3; ++k) {
        corners[k] = &vertices[std::lower_bound(used.begin(), used.end(), indices[3 * i + k]) - used.begin()];
      }
      if (!corners[0]->isDefined || !corners[1]->isDefined || !corners[2]->isDefined) {
        anyUndefined = anyUndefined || std::ranges::none_of(corners, &Vertex::isNan);
        continue;
      }
      // One that reaches behind the eye is clipped before it is snapped, and would magnify a snapped corner's
      // shift by that corner's w over the pixel's.
      if (std::ranges::any_of(corners, [](const Vertex* corner) { return corner->clip[3].lo <= 0; })) {
        for (const Vertex*& corner : corners) {
          placeHomogeneously(copies.emplace_back(*corner), screen);
          corner = &copies.back();
        }
      }
      for (const bool front : {true, false}) {
        if (triangles.emplace_back(corners, front, draw, screen).bounds().empty()) triangles.pop_back();
      }
    }
    paintBands(stroke, [&](Painter& painter, int top, int bottom) {
      for (const Triangle& triangle : triangles) {
        if (triangle.bounds().bottom <= top || triangle.bounds().top >= bottom) continue;
        if (!draw.deadline.passed()) painter.paint(triangle, top, bottom);
      }
    });
  }
  if (anyUndefined)
    paintBands(stroke, [](Painter& painter, int top, int bottom) { painter.spoil(top, bottom); });
}

void RangeEngine::paintBands(const Stroke& stroke, const std::function<void(Painter&, int, int)>& paint) {
  std::vector<std::unique_ptr<Painter>> painters(pool_.threadCount());
  pool_.forEach((stroke.canvas.target().height() + kBandRows - 1) / kBandRows, [&](int thread, int band) {
    if (!painters[thread]) painters[thread] = std::make_unique<Painter>(stroke);
    paint(*painters[thread], band * kBandRows, (band + 1) * kBandRows);
  });
}

Canvas& RangeEngine::canvasFor(raster::Target target) {
  target.samples = gpu_.samplesFor(target.samples);
  if (!canvas_ || canvas_->target() != target) {
    closeCanvas();
    canvas_.emplace(std::move(target), allowed_, budget_);
  }
  isResolved_ = false;
  return *canvas_;
}

void RangeEngine::finish() {
  const DefaultFloatMode floatMode;
  if (canvas_ && !std::exchange(isResolved_, true)) canvas_->resolve();
}

// With one sample a pixel, the texture itself says it all.
void RangeEngine::closeCanvas() {
  if (!canvas_) return;
  finish();
  for (const raster::Attachment& attachment : canvas_->target().colours) {
    if (canvas_->target().samples == 1) rangesOf(attachment.texture).samples[attachment.face].reset();
  }
  canvas_.reset();
}

void RangeEngine::closeCanvasOf(const raster::TexturePtr& texture) {
  if (canvas_ && holds(canvas_->target(), texture)) closeCanvas();
}

void RangeEngine::present(const raster::Target& target) {
  reference_.present({target.colours, gpu_.samplesFor(target.samples), target.hasDepthStencil});
  closeCanvas();
  rangesOf(target.colours.front().texture).depthStencil.clear();
  for (const raster::Attachment& attachment : target.colours) {
    rangesOf(attachment.texture).samples[attachment.face].reset();
  }
}

raster::Texels RangeEngine::read(const raster::TexturePtr& texture, int face, int level) {
  if (view_ == View::reference) return reference_.read(texture, face, level);
  finish();
  RangeTexture& ranges = rangesOf(texture);
  raster::Texels texels = (view_ == View::high ? ranges.high() : ranges.low()).read(face, level);
  if (view_ == View::low || view_ == View::high) return texels;

  texels = raster::blankTexels(raster::TexelFormat::bgra8, texels.width, texels.height);
  for (std::size_t pixel = 0; pixel < ranges.notes.size() && level == 0; ++pixel) {
    const PixelNote& note = ranges.notes[pixel];
    const std::uint32_t number = view_ == View::lastDraw
                                     ? note.lastDraw
                                     : note.doubtedDraw * kDoubtCount + static_cast<int>(note.doubt);
    raster::storeBytes<std::uint32_t>(&texels.bytes[4 * pixel],
                                      0xFF000000 | (number <= 0xFFFFFF ? number : 0));
  }
  return texels;
}

}  // namespace s3dref::oracle::range
