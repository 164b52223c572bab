#include "oracle/range/simd/tiles/fragment_shader.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

std::span<Fragment> FragmentShader::shade(Fragments& fragments, std::span<Fragment> waiting,
                                          Route Plans::*route) {
  const Stroke& stroke = *waiting.front().stroke;
  const Plans& plans = *stroke.plans;
  if (std::exchange(stroke_, &stroke) != &stroke) {
    runner_.bind(stroke, plans.fragment, stroke.draw.fragmentConstants, stroke.screen.allowed.fragmentFormat);
    inputs_.resize(plans.fragment.inputs.size());
    causes_.resize(fragments.pass->tracesErrors ? plans.fragment.graph.nodes.size() : 0);
  }
  std::size_t count = 0;
  std::uint32_t lanes = 0;
  for (; count < std::min<std::size_t>(kQuads, waiting.size()) && waiting[count].stroke == &stroke; ++count)
    lanes |= (plans.helpersMatter ? 15 : fragments.pixelsOf(waiting[count]).bits()) << 4 * count;
  const std::span<Fragment> batch = waiting.first(count);

  runner_.otherDerivatives = nullptr;
  if (stroke.screen.height % 2 != 0 && !plans.derivatives.empty())
    pairRowsOtherwise(fragments, batch, lanesIn(lanes));
  run(fragments, batch, plans.*route, 0, lanesIn(lanes));
  if (!causes_.empty() && route == &Plans::toColours) trace(runner_, plans.toColours, causes_.data());
  return batch;
}

// A backend that draws upside down pairs the rows from the bottom.
void FragmentShader::pairRowsOtherwise(const Fragments& fragments, std::span<const Fragment> batch,
                                       Mask wanted) {
  const Plans& plans = *stroke_->plans;
  otherDerivatives_.resize(std::max(otherDerivatives_.size(), plans.fragment.graph.nodes.size()));
  for (const int rowsDown : {-1, 1}) {
    run(fragments, batch, plans.toDerivatives, rowsDown, wanted);
    for (const int node : plans.derivatives)
      otherDerivatives_[node] =
          rowsDown < 0 ? runner_[node]
                       : choose((Ints::numbers() & 2) == 0, otherDerivatives_[node], runner_[node]);
  }
  runner_.otherDerivatives = otherDerivatives_.data();
}

void FragmentShader::run(const Fragments& fragments, std::span<const Fragment> batch, const Route& route,
                         int rowsDown, Mask wanted) {
  const std::vector<int>& nodes = runner_.plan().inputs;
  for (int place = 0; place < std::ssize(batch) && !route.inputs.empty(); ++place) {
    const Fragment& fragment = batch[place];
    interpolator_.aim(*stroke_, *fragment.triangle, fragments.leftOf(fragment.quad),
                      fragments.topOf(fragment.quad) + rowsDown);
    const std::size_t lane = std::size_t{4} * place;
    for (const int input : route.inputs) {
      const Interpolator::Value value = interpolator_.valueOf(input);
      value.base.store(&inputs_[input].base[lane]);
      value.rest.store(&inputs_[input].rest[lane]);
      value.error.store(&inputs_[input].error[lane]);
      value.errorInSteps.store(&inputs_[input].errorInSteps[lane]);
      if (!causes_.empty()) interpolator_.causeOf(input).store(&causes_[nodes[input]][lane]);
    }
  }
  for (const int input : route.inputs) {
    const Floats base = Floats::load(inputs_[input].base.data());
    const Floats rest = Floats::load(inputs_[input].rest.data());
    const auto within = [&](Floats error) S3DREF_INLINE_LAMBDA {
      return runner_.arithmetic()
          .rounded(outerSum(widenedBy(Ranges(rest), error), base))
          .unless(!(error + magnitude(rest) + magnitude(base) < kEndless));
    };
    runner_[nodes[input]] = within(Floats::load(inputs_[input].error.data()));
    if (runner_.plan().isSteppedInput[nodes[input]])
      runner_.forSteps(nodes[input]) = within(Floats::load(inputs_[input].errorInSteps.data()));
  }
  runner_.run(route, wanted);
}

QuadRanges FragmentShader::depthOf(int place) const {
  return getQuad(runner_.output(runner_.plan().graph.outputs.size() - 1), place);
}

Truths FragmentShader::isKept(int place) {
  const std::optional<int>& discard = runner_.plan().graph.discard;
  if (!discard) return inEveryPixel(Truth::yes);
  const QuadRanges strikes = getQuad(runner_[*discard], place);
  return {strikes.hi <= 0.0F, strikes.lo <= 0.0F};
}

// Of the widest channel.
QuadWords FragmentShader::causeOf(int place) const {
  QuadWords cause = codeOf<QuadWords>(stroke_->ofColours);
  Quad widest = -1.0F;
  for (int c = 0; c < 4; ++c) {
    const QuadRanges channel = getQuad(runner_.output(c), place);
    if (causes_.empty()) {
      cause = choose(channel.isUndefined(), codeOf<QuadWords>(Doubt::undefinedColour), cause);
      continue;
    }
    const Quad width = clampedTo(channel, 0.0F, 1.0F).width();
    cause = choose(width > widest,
                   QuadWords::load(&causes_[runner_.plan().graph.outputs[c]][std::size_t{4} * place]), cause);
    widest = greaterOf(width, widest);
  }
  return cause;
}

S3DREF_END_LANE_CODE
