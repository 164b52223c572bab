#include "oracle/range/simd/programs/vertex_shader.h"

#include "oracle/range/shading/nan_tracker.h"
#include "rasterizer/rules/vertex_fetch.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

constexpr int kFinerGrids = 16;

// In pixels, after snapping. A driver may add or multiply first, and count from either side.
Ranges onScreen(const Arithmetic& arithmetic, const Ranges& coordinate, const Ranges& w, int side,
                const Allowances& allowed) {
  const Ranges half = static_cast<float>(side) / 2;
  const Ranges unit =
      clampedTo(arithmetic.componentwise(agal::Opcode::div, coordinate, w, false), -4.0F, 4.0F);
  const auto from = [&](const Ranges& value) S3DREF_INLINE_LAMBDA {
    return hullOf(arithmetic.sum(arithmetic.product(value, half), half),
                  arithmetic.product(arithmetic.sum(value, 1.0F), half));
  };
  const Ranges direct = from(unit);
  // Multisampling moves the origin by half a pixel on some drivers, which can round once more.
  const Ranges pixels = hullOf(hullOf(direct, outerSum(-from(-unit), static_cast<float>(side))),
                               outerSum(arithmetic.sum(direct, 0.5F), -0.5F));
  const auto tolerance = static_cast<float>(allowed.positionTolerance);
  Ranges snapped = snappedTo(pixels, static_cast<float>(allowed.subPixelSteps), tolerance);
  if (!allowed.mayKeepFinerPositions) return snapped;
  // A finer grid may round the other way. Past these, it moves a vertex less than a plane's own roundings do.
  for (int more = 1; more <= kFinerGrids; ++more)
    snapped =
        hullOf(snapped, snappedTo(pixels, static_cast<float>(allowed.subPixelSteps << more), tolerance));
  return hullOf(pixels, snapped);
}

}  // namespace

void VertexShader::fetch(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices) {
  const Plan& plan = stroke.plans->vertex;
  inputs_.resize(plan.inputs.size());
  isByte_.assign(plan.inputs.size(), false);
  for (int input = 0; input < std::ssize(inputs_); ++input) {
    if (plan.portOf(input).reg.type == agal::RegisterType::instanceId)
      inputs_[input].fill(static_cast<float>(instance));
  }
  for (const raster::VertexStream& stream : stroke.draw.streams) {
    const std::uint8_t* bytes = bytesOf(stream.buffer);
    std::array<std::array<std::uint32_t, kLanes>, 4> words{};
    for (std::size_t lane = 0; lane < indices.size(); ++lane) {
      const std::uint8_t* first = bytes + raster::attributeByteOffset(stream, indices[lane], instance);
      for (int word = 0; word < raster::wordCount(stream.format); ++word)
        std::memcpy(&words[word][lane], first + std::size_t{4} * word, 4);
    }
    const std::array<Floats, 4> attribute = raster::decodeAttribute<Words>(
        stream.format, {Words::load(words[0].data()), Words::load(words[1].data()),
                        Words::load(words[2].data()), Words::load(words[3].data())});
    for (int input = 0; input < std::ssize(inputs_); ++input) {
      const agal::Port& port = plan.portOf(input);
      if (port.reg != agal::Register{agal::RegisterType::attribute, stream.attribute}) continue;
      attribute[port.component].store(inputs_[input].data());
      isByte_[input] = stream.format == VertexFormat::bytes4;
    }
  }
}

void VertexShader::run(const Stroke& stroke, Runner& runner, Mask wanted) const {
  const Plan& plan = stroke.plans->vertex;
  for (std::size_t input = 0; input < inputs_.size(); ++input) {
    const Floats value = Floats::load(inputs_[input].data());
    // A byte may be multiplied by a rounded 1 / 255.
    const Floats error = isByte_[input] ? choose(value < 1.0F, value * 0x1p-23F, 0.0F) : 0.0F;
    runner[plan.inputs[input]] =
        runner.arithmetic().load(choose(error > 0.0F, outerSum(Ranges(value), {-error, error}), value));
  }
  runner.run(plan.all, wanted);
}

bool VertexShader::isNan(const Stroke& stroke, int lane) {
  std::vector<float> inputs;
  inputs.reserve(inputs_.size());
  for (const std::array<float, kLanes>& input : inputs_) inputs.push_back(input[lane]);
  std::vector<Interval> ranges(stroke.plans->vertex.graph.nodes.size());
  for (int node = 0; node < std::ssize(ranges); ++node) ranges[node] = intervalOf(runner_[node], lane);
  return positionIsNan(stroke.plans->vertex, stroke.draw.vertexConstants, inputs, ranges);
}

void VertexShader::shade(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices,
                         Vertex* vertices) {
  const Screen& screen = stroke.screen;
  const Allowances& allowed = screen.allowed;
  const Plans& plans = *stroke.plans;
  const bool isNarrow = allowed.vertexFormat.fractionBits < kFloat32.fractionBits;
  const std::uint64_t program = plans.codes[static_cast<int>(allowed.invariance)];
  const Rounder asVarying(allowed.varyingFormat);
  runner_.bind(stroke, plans.vertex, stroke.draw.vertexConstants, allowed.vertexFormat);
  if (isNarrow) inFloat32_.bind(stroke, plans.vertex, stroke.draw.vertexConstants, kFloat32);

  for (std::size_t first = 0; first < indices.size(); first += kLanes, vertices += kLanes) {
    const int count = static_cast<int>(std::min<std::size_t>(kLanes, indices.size() - first));
    fetch(stroke, instance, indices.subspan(first, count));
    run(stroke, runner_, Ints::numbers() < count);
    if (isNarrow) run(stroke, inFloat32_, Ints::numbers() < count);

    const Ranges x =
        onScreen(runner_.arithmetic(), runner_.output(0), runner_.output(3), screen.width, allowed);
    const Ranges y =
        onScreen(runner_.arithmetic(), -runner_.output(1), runner_.output(3), screen.height, allowed);
    for (int lane = 0; lane < count; ++lane) {
      Vertex& vertex = vertices[lane];
      Interval4 finest;
      for (int c = 0; c < 4; ++c) {
        vertex.clip[c] = intervalOf(runner_.output(c), lane);
        finest[c] = isNarrow ? intervalOf(inFloat32_.output(c), lane) : vertex.clip[c];
      }
      identify(vertex, finest, program);
      place(vertex, {intervalOf(x, lane), intervalOf(y, lane)}, screen);
      vertex.isNan = !vertex.isDefined && isNan(stroke, lane);
    }
    for (std::size_t input = 0; input < plans.fragment.inputs.size(); ++input) {
      const Ranges value = asVarying(runner_.output(4 + input));
      const auto lows = lanesOf(value.lo);
      const auto highs = lanesOf(value.hi);
      for (int lane = 0; lane < count; ++lane) vertices[lane].varyings[input] = {lows[lane], highs[lane]};
    }
  }
}

S3DREF_END_LANE_CODE
