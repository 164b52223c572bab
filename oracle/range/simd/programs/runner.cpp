#include "oracle/range/simd/programs/runner.h"

#include "oracle/range/simd/sampling/sampler.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

void Runner::bind(const Stroke& stroke, const Plan& plan, std::span<const agal::Vec4> constants,
                  const FloatFormat& format) {
  stroke_ = &stroke;
  plan_ = &plan;
  constants_ = constants;
  arithmetic_.emplace(format, stroke.screen.allowed.opcodes);
  if (values_.size() < plan.graph.nodes.size()) values_.resize(plan.graph.nodes.size());
  forSteps_.resize(values_.size());
  narrower_.bind(plan);
  for (const int node : plan.uniforms) compute(node);
}

void Runner::run(const Route& route, Mask wanted) {
  wantedLanes_ = wanted.bits();
  narrower_.forget();
  for (const int node : route.steps) {
    compute(node);
    if (!plan_->ancestries[node].followed.empty())
      narrower_.narrow(node, *arithmetic_, wanted, values_.data());
  }
}

// The parts of a node follow it, and are computed with it.
void Runner::compute(int index) {
  using enum agal::Opcode;
  const agal::Node& node = plan_->graph.nodes[index];
  const agal::Opcode opcode = node.opcode;
  const Arithmetic& arithmetic = *arithmetic_;
  const int* operands = node.operands.data();
  Ranges* values = values_.data();
  Ranges& result = values[index];

  if (opcode == mul) {
    result = arithmetic.product(values[operands[0]], values[operands[1]], operands[0] == operands[1]);
  } else if (opcode == add) {
    result = arithmetic.sum(values[operands[0]], values[operands[1]]);
  } else if (opcode == agal::kPart) {
    return;
  } else if (opcode == dp3 || opcode == dp4) {
    const int length = opcode == dp3 ? 3 : 4;
    Ranges4 terms;
    for (int i = 0; i < length; ++i, operands += 2)
      terms[i] = arithmetic.product(values[operands[0]], values[operands[1]], operands[0] == operands[1]);
    result = arithmetic.sumOfTerms(length, terms);
  } else if (opcode == agal::kConstant) {
    result = arithmetic.load(constants_[node.detail / 4][node.detail % 4]);
  } else if (opcode == agal::kLiteral) {
    result = static_cast<float>(node.detail);
  } else if (opcode == tex) {
    sample(node, &result + 1);
  } else if (opcode == nrm) {
    const Ranges3 unit =
        arithmetic.normalised({values[operands[0]], values[operands[1]], values[operands[2]]});
    for (int c = 0; c < 3; ++c) values[index + 1 + c] = unit[c];
  } else if (opcode == agal::kIndirect) {
    readIndirectly(node, &result + 1);
  } else if (opcode == ddx || opcode == ddy) {
    result = derivativeOf(index);
  } else if (opcode == agal::kSelect) {
    const Ranges& test = values[operands[0]];
    const Ranges& ifTrue = values[operands[1]];
    const Ranges& ifFalse = values[operands[2]];
    result = choose(test.isPoint(), choose(test.lo > 0.0F, ifTrue, ifFalse),
                    arithmetic.rounded(hullOf(ifTrue, ifFalse)));
  } else {
    result = arithmetic.componentwise(opcode, values[operands[0]], values[node.operands.back()],
                                      operands[0] == node.operands.back());
  }
}

// It is unreliable in a block that only part of the quad enters, and on some GPUs once part has been
// discarded.
Ranges Runner::derivativeOf(int index) const {
  const agal::Node& node = plan_->graph.nodes[index];
  Mask hasLeft = values_[node.operands[1]].lo <= 0.0F;
  if (stroke_->screen.allowed.kilMaySpoilDerivatives)
    hasLeft = hasLeft || values_[node.operands[2]].hi > 0.0F;
  const int operand = node.operands[0];
  const Ranges value = (plan_->isSteppedInput[operand] ? forSteps_ : values_)[operand].unless(hasLeft);
  const Ranges change = changesInQuad(value)[node.opcode == agal::Opcode::ddx ? 0 : 1];
  const Ranges result = arithmetic_->rounded(hullOfQuad(change));
  return otherDerivatives != nullptr ? hullOf(result, otherDerivatives[index]) : result;
}

void Runner::readIndirectly(const agal::Node& node, Ranges* parts) const {
  const auto lows = lanesOf(values_[node.operands[0]].lo);
  const auto highs = lanesOf(values_[node.operands[0]].hi);
  std::array<agal::Vec4, kLanes> least;
  std::array<agal::Vec4, kLanes> greatest;
  std::uint32_t uncertainLanes = 0;
  for (int lane = 0; lane < kLanes; ++lane) {
    const auto [first, last] =
        constantsNamedBy({lows[lane], highs[lane]}, node.detail, static_cast<int>(constants_.size()));
    Quad lo =
        first <= last ? Quad::load(constants_[first].data()) : Quad(std::numeric_limits<float>::quiet_NaN());
    Quad hi = lo;
    for (int number = first + 1; number <= last; ++number) {
      const Quad next = Quad::load(constants_[number].data());
      lo = choose(isNaN(lo), lo, lesserOf(lo, next));
      hi = greaterOf(hi, next);
      uncertainLanes |= 1U << lane;
    }
    lo.store(least[lane].data());
    hi.store(greatest[lane].data());
  }
  const auto lo = loadComponents<float>([&](int lane) { return least[lane].data(); });
  const auto hi = loadComponents<float>([&](int lane) { return greatest[lane].data(); });
  for (int c = 0; c < 4; ++c) {
    parts[c] = arithmetic_->load({lo[c], hi[c]});
    parts[c] = choose(lanesIn(uncertainLanes), arithmetic_->rounded(parts[c]), parts[c]);
  }
}

void Runner::sample(const agal::Node& node, Ranges* parts) const {
  const BoundTexture& texture = textureOf(node);
  const Allowances& allowed = stroke_->screen.allowed;
  const std::size_t count = texture.low.cube ? 3 : 2;
  const bool hasSteps = node.operands.size() > count;
  Ranges3 coordinates;
  Steps steps;
  steps.rowsMayPairEitherWay = otherDerivatives != nullptr;
  for (std::size_t c = 0; c < count; ++c) {
    coordinates[c] = values_[node.operands[c]];
    if (!hasSteps) continue;
    steps.across[c] = values_[node.operands[count + c]];
    steps.down[c] = values_[node.operands[2 * count + c]];
  }
  Footprint footprint = {0.0F, {0.0F, 0.0F}};
  if (texture.isMipmapped() || texture.isAnisotropic()) {
    const float bias = static_cast<float>(plan_->graph.samplers[node.detail].biasEighths) / 8;
    footprint = footprintOf(texture, allowed, coordinates, hasSteps ? &steps : nullptr, bias);
  }
  if (pinsLevelOfDetail) footprint.lod = footprint.lod.middle();

  // A sliver's coordinates may be anywhere. Those lanes, and any that are not wanted, get what is quickest.
  Mask isAnywhere = lanesIn(wantedLanes_);
  for (std::size_t c = 0; c < count; ++c) isAnywhere = isAnywhere && coordinates[c].isUndefined();
  const Mask wanted = lanesIn(wantedLanes_) && !isAnywhere;
  for (std::size_t c = 0; c < count; ++c)
    coordinates[c] = choose(wanted, coordinates[c], c == 2 ? 1.0F : 0.25F);
  footprint = {choose(wanted, footprint.lod, 0.0F),
               {choose(wanted, footprint.reach[0], 0.0F), choose(wanted, footprint.reach[1], 0.0F)}};
  Ranges4 colour = sampled(texture, allowed, coordinates, footprint);
  if (anyOf(isAnywhere)) colour = choose(isAnywhere, sampledAnywhere(texture), colour);
  for (int c = 0; c < 4; ++c) parts[c] = arithmetic_->rounded(colour[c]);
}

S3DREF_END_LANE_CODE
