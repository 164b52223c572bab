#include "oracle/range/shading/vertex.h"

#include <xxhash.h>

#include <cstring>

#include "oracle/range/shading/nan_tracker.h"
#include "rasterizer/rules/vertex_fetch.h"

namespace s3dref::oracle::range {
namespace {

constexpr int kFinerGrids = 16;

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
  const auto snappedTo = [&](double steps) {
    return scaled({std::ceil(pixels.lo * steps - allowed.positionTolerance),
                   std::floor(pixels.hi * steps + allowed.positionTolerance)},
                  1 / steps);
  };
  Interval snapped = snappedTo(allowed.subPixelSteps);
  if (!allowed.mayKeepFinerPositions) return snapped;
  // A finer grid may round the other way. Past these, it moves a vertex less than a plane's own roundings do.
  for (int more = 1; more <= kFinerGrids; ++more)
    snapped = hull(snapped, snappedTo(allowed.subPixelSteps << more));
  return hull(pixels, snapped);
}

void place(Vertex& vertex, const Arithmetic& arithmetic, const Screen& screen) {
  const auto& [x, y, z, w] = vertex.clip;
  vertex.isDefined = x.isFinite() && y.isFinite() && z.isFinite() && w.isFinite();
  if (!vertex.isDefined) return;

  const double sideways = std::max(x.size(), y.size());
  vertex.isProjected = w.lo > 0x1p-100 && w.hi < 0x1p100 && sideways <= 2 * w.lo;
  vertex.mayBeClipped =
      !vertex.isProjected || sideways > w.lo || z.lo < 0 || (z.hi > w.lo && !vertex.isAtFarPlane);
  if (!vertex.isProjected) return placeHomogeneously(vertex, screen);
  const Interval across = onScreen(arithmetic, x, w, screen.width, screen.allowed);
  const Interval down = onScreen(arithmetic, -y, w, screen.height, screen.allowed);
  vertex.point = {across.middle(), down.middle(), 1};
  vertex.error = {across.radius(), down.radius()};
}

std::uint64_t identityOfCode(const agal::Program& program) {
  const auto of = [](const agal::Source& source) -> std::uint64_t {
    return identityOf(
        {static_cast<std::uint64_t>(source.reg.type), static_cast<std::uint64_t>(source.reg.number),
         source.swizzle,
         static_cast<std::uint64_t>(source.indirect ? 1024 + 4 * source.offset + source.indexComponent : 0)});
  };
  std::uint64_t identity = 0;
  for (const agal::Instruction& instruction : program.instructions) {
    identity =
        identityOf({identity, static_cast<std::uint64_t>(instruction.opcode), of(instruction.a),
                    of(instruction.b), of({instruction.destination.reg, instruction.destination.mask})});
  }
  return identity;
}

}  // namespace

void placeHomogeneously(Vertex& vertex, const Screen& screen) {
  const auto& [x, y, z, w] = vertex.clip;
  const Interval across = scaled(w + x, screen.width / 2.0);
  const Interval down = scaled(w - y, screen.height / 2.0);
  vertex.isProjected = false;
  vertex.mayBeClipped = true;
  vertex.point = {across.middle(), down.middle(), w.middle()};
  vertex.error = {across.radius() + w.radius() * screen.width, down.radius() + w.radius() * screen.height};
}

VertexShader::VertexShader(const raster::Draw& draw, const Samplers& samplers, const Screen& screen)
    : draw_(draw),
      screen_(screen),
      program_(draw.program->vertex, draw.vertexConstants, samplers,
               Arithmetic(screen.allowed.vertexFormat, screen.allowed.opcodes)),
      programIdentity_(identityOfCode(draw.program->vertex)) {
  if (screen.allowed.invariance == Invariance::bothPrograms)
    programIdentity_ = identityOf({programIdentity_, identityOfCode(draw.program->fragment)});
  if (screen.allowed.vertexFormat.fractionBits < kFloat32.fractionBits)
    inFloat32_.emplace(draw.program->vertex, draw.vertexConstants, samplers,
                       Arithmetic(kFloat32, screen.allowed.opcodes));
}

void VertexShader::run(const Interpreter& program, int index, int instance, Invocation& registers,
                       NanTracker* tracker) const {
  registers.instanceId.fill(instance);
  registers.varyings = {};
  registers.outputs[0] = {};
  for (const raster::VertexStream& stream : draw_.streams) {
    registers.attributes[stream.attribute] = fetchAttribute(stream, program.arithmetic(), index, instance);
    if (tracker != nullptr) tracker->setAttribute(stream.attribute, attributeOf(stream, index, instance));
  }
  program.run({&registers, 1}, tracker);
}

// Each program is compiled by itself, so only exact values are the same in all.
void VertexShader::identify(Vertex& vertex, const Interval4& finest) const {
  const auto ofPair = [&](int first) {
    const bool exact = vertex.clip[first].isPoint() && vertex.clip[first + 1].isPoint();
    return identityOf({identityOf(finest[first], finest[first + 1]), exact ? 0 : programIdentity_});
  };
  vertex.depthIdentity = ofPair(2);
  vertex.identity = identityOf({ofPair(0), vertex.depthIdentity});
  vertex.isAtFarPlane = finest[2] == finest[3];
}

Vertex VertexShader::shade(int index, int instance, Invocation& registers) const {
  std::optional<Interval4> finest;
  if (inFloat32_) {
    run(*inFloat32_, index, instance, registers);
    finest = registers.outputs[0];
  }
  run(program_, index, instance, registers);

  Vertex vertex;
  vertex.clip = registers.outputs[0];
  identify(vertex, finest.value_or(vertex.clip));
  place(vertex, program_.arithmetic(), screen_);
  if (!vertex.isDefined) {
    NanTracker tracker(program_, draw_.vertexConstants);
    run(program_, index, instance, registers, &tracker);
    vertex.isNan = tracker.positionIsNan();
  }
  const Arithmetic varyings(screen_.allowed.varyingFormat);
  const auto& wanted = draw_.program->fragmentUsage.varyings;
  vertex.varyings.reserve(4 * wanted.count());
  for (int v = 0; v < agal::kMaxVaryings; ++v) {
    for (int c = 0; c < 4 && wanted[v]; ++c) {
      const Interval value = varyings.rounded(registers.varyings[v][c]);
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
