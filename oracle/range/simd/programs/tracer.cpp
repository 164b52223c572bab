#include "oracle/range/simd/programs/tracer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

// A filter's own roundings come to less than this.
constexpr float kWidthOfFiltering = 6.0F / 255;

int partCountOf(agal::Opcode opcode) {
  if (opcode == agal::Opcode::nrm) return 3;
  return opcode == agal::Opcode::tex || opcode == agal::kIndirect ? 4 : 0;
}

Floats widthOf(Runner& runner, int node) {
  runner.compute(node);
  const int parts = partCountOf(runner.plan().graph.nodes[node].opcode);
  Floats width = parts == 0 ? runner[node].width() : 0.0F;
  for (int part = 1; part <= parts; ++part) width = greaterOf(width, runner[node + part].width());
  return width;
}

Words ownCauseOf(Runner& runner, int index, Floats width) {
  using enum agal::Opcode;
  const agal::Node& node = runner.plan().graph.nodes[index];
  if (node.opcode != tex) {
    const bool rounds = node.opcode == add || node.opcode == sub || node.opcode == mul ||
                        node.opcode == dp3 || node.opcode == dp4 || node.opcode == frc ||
                        node.opcode == ddx || node.opcode == ddy;
    return choose(width < kEndless, codeOf(rounds ? Doubt::rounding : Doubt::function, node.token),
                  codeOf(Doubt::undefinedColour, node.token));
  }
  const BoundTexture& texture = runner.textureOf(node);
  if (texture.isAnisotropic()) return codeOf(Doubt::anisotropy, node.token);
  runner.pinsLevelOfDetail = true;
  const Floats atOneLevel = widthOf(runner, index);
  runner.pinsLevelOfDetail = false;
  Doubt ofTexels = texture.ranges->hasInexactTexels() ? Doubt::texels : Doubt::filtering;
  if (texture.ranges->wasRenderedInto()) ofTexels = Doubt::renderedTexture;
  const bool mixes = texture.low.state.filter != TextureFilter::nearest;
  return choose(width > atOneLevel * 2.0F, codeOf(Doubt::levelOfDetail, node.token),
                choose(atOneLevel > (mixes ? kWidthOfFiltering : 0.0F), codeOf(ofTexels, node.token),
                       codeOf(Doubt::filtering, node.token)));
}

}  // namespace

void trace(Runner& runner, const Route& route, Cause* causes) {
  const std::vector<agal::Node>& nodes = runner.plan().graph.nodes;
  std::vector<int> steps = runner.plan().uniforms;
  steps.insert(steps.end(), route.steps.begin(), route.steps.end());
  for (const int index : steps) {
    const agal::Node& node = nodes[index];
    if (node.opcode == agal::kPart) {
      causes[index] = causes[node.operands[0]];
      continue;
    }
    const std::size_t count = node.operands.size();
    const int last = index + partCountOf(node.opcode);
    std::array<Ranges, 9> operands;
    std::array<Ranges, 5> results;
    for (std::size_t i = 0; i < count; ++i) operands[i] = runner[node.operands[i]];
    for (int i = index; i <= last; ++i) results[i - index] = runner[i];
    const auto makeExact = [&](std::size_t i) S3DREF_INLINE_LAMBDA {
      runner[node.operands[i]] = choose(operands[i].isFinite(), operands[i].middle(), 1.0F);
    };

    for (std::size_t i = 0; i < count; ++i) makeExact(i);
    const Floats own = widthOf(runner, index);
    Words code = ownCauseOf(runner, index, own);
    Floats most = own * 2.0F;
    for (std::size_t i = 0; i < count; ++i) {
      runner[node.operands[i]] = operands[i];
      const Floats width = widthOf(runner, index);
      code = choose(width > most, Words::load(causes[node.operands[i]].data()), code);
      most = greaterOf(width, most);
      makeExact(i);
    }
    code.store(causes[index].data());
    for (std::size_t i = 0; i < count; ++i) runner[node.operands[i]] = operands[i];
    for (int i = index; i <= last; ++i) runner[i] = results[i - index];
  }
}

S3DREF_END_LANE_CODE
