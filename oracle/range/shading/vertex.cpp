#include "oracle/range/shading/vertex.h"

#include <xxhash.h>

#include <cstring>

#include "oracle/range/shading/nan_tracker.h"
#include "rasterizer/rules/vertex_fetch.h"

namespace s3dref::oracle::range {
namespace {

agal::Vec4 attributeOf(const raster::VertexStream& stream, int index, int instance) {
  std::array<std::uint32_t, 4> words{};
  std::memcpy(words.data(), bytesOf(stream.buffer) + raster::attributeByteOffset(stream, index, instance),
              sizeof(std::uint32_t) * raster::wordCount(stream.format));
  return raster::decodeAttribute(stream.format, words);
}

Interval4 fetchAttribute(const raster::VertexStream& stream, const Arithmetic& arithmetic, int index,
                         int instance) {
  const agal::Vec4 attribute = attributeOf(stream, index, instance);
  Interval4 loaded;
  for (int c = 0; c < 4; ++c) {
    // A byte may be multiplied by a rounded 1 / 255.
    const bool inexact = stream.format == VertexFormat::bytes4 && attribute[c] < 1;
    loaded[c] = inexact ? arithmetic.rounded(widened(attribute[c], attribute[c] * 0x1p-23))
                        : arithmetic.load(attribute[c]);
  }
  return loaded;
}

// In pixels, after snapping. A driver may add or multiply first, and count from either side.
Interval onScreen(const Arithmetic& arithmetic, Interval coordinate, Interval w, int side,
                  const Allowances& allowed) {
  const double half = side / 2.0;
  const Interval unit = arithmetic.componentwise(agal::Opcode::div, coordinate, w, false);
  const auto from = [&](Interval value) {
    return hull(arithmetic.rounded(arithmetic.rounded(scaled(value, half)) + half),
                arithmetic.rounded(scaled(arithmetic.rounded(value + 1), half)));
  };
  // Multisampling moves the origin by half a pixel on some drivers, which can round once more.
  const Interval pixels =
      hull(hull(from(unit), side - from(-unit)), arithmetic.rounded(from(unit) + 0.5) - 0.5);
  const Interval snapped = scaled(wholeNumbersNear(scaled(pixels, allowed.subPixelSteps), kSnapTolerance),
                                  1.0 / allowed.subPixelSteps);
  return allowed.mayKeepFinerPositions ? hull(pixels, snapped) : snapped;
}

void place(Vertex& vertex, const Arithmetic& arithmetic, const Screen& screen) {
  const auto& [x, y, z, w] = vertex.clip;
  vertex.isDefined = x.isFinite() && y.isFinite() && z.isFinite() && w.isFinite();
  if (!vertex.isDefined) return;
  vertex.identity = identityOf({identityOf(x, y), identityOf(z, w)});

  const double sideways = std::max(x.size(), y.size());
  vertex.isProjected = w.lo > 0x1p-100 && w.hi < 0x1p100 && sideways <= 2 * w.lo;
  vertex.mayBeClipped = !vertex.isProjected || sideways > w.lo || z.lo < 0 || (z.hi > w.lo && z != w);
  const Interval across = vertex.isProjected ? onScreen(arithmetic, x, w, screen.width, screen.allowed)
                                             : scaled(w + x, screen.width / 2.0);
  const Interval down = vertex.isProjected ? onScreen(arithmetic, -y, w, screen.height, screen.allowed)
                                           : scaled(w - y, screen.height / 2.0);
  vertex.point = {across.middle(), down.middle(), vertex.isProjected ? 1 : w.middle()};
  vertex.error = {across.radius(), down.radius()};
  if (vertex.isProjected) return;
  vertex.error[0] += w.radius() * screen.width;
  vertex.error[1] += w.radius() * screen.height;
}

}  // namespace

Vertex shadeVertex(const raster::Draw& draw, const Interpreter& program, const Screen& screen, int index,
                   int instance, Invocation& registers) {
  registers.instanceId.fill(instance);
  registers.varyings = {};
  registers.outputs[0] = {};
  for (const raster::VertexStream& stream : draw.streams) {
    registers.attributes[stream.attribute] = fetchAttribute(stream, program.arithmetic(), index, instance);
  }
  program.run({&registers, 1});

  Vertex vertex;
  vertex.clip = registers.outputs[0];
  place(vertex, program.arithmetic(), screen);
  if (!vertex.isDefined) {
    NanTracker tracker(program, draw.vertexConstants);
    for (const raster::VertexStream& stream : draw.streams)
      tracker.setAttribute(stream.attribute, attributeOf(stream, index, instance));
    registers.outputs[0] = {};
    program.run({&registers, 1}, &tracker);
    vertex.isNan = tracker.positionIsNan();
  }
  const auto& wanted = draw.program->fragmentUsage.varyings;
  vertex.varyings.reserve(4 * wanted.count());
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4 && wanted[v]; ++c) {
      const Interval value = registers.varyings[v][c];
      vertex.varyings.push_back(value.isFinite() ? Estimate{value.middle(), value.radius()}
                                                 : Estimate{0, kInfinity});
    }
  }
  return vertex;
}

std::uint64_t identityOf(std::initializer_list<std::uint64_t> parts) {
  return XXH3_64bits(parts.begin(), parts.size() * sizeof(std::uint64_t));
}

// Adding 0 turns -0 into 0.
std::uint64_t identityOf(Interval a, Interval b) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value + 0.0); };
  return identityOf({bits(a.lo), bits(a.hi), bits(b.lo), bits(b.hi)});
}

}  // namespace s3dref::oracle::range
