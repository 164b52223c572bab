#include "oracle/range/simd/programs/narrower.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

// What adds less than this share of a value's width is not followed further back.
constexpr float kLeastFollowedShare = 1.0F / 128;

struct Ball {
  S3DREF_INLINE explicit Ball(const Ranges& range)
      : middle(range.middle()), radius(greaterOf(range.hi - middle, middle - range.lo)) {}

  Floats middle;
  Floats radius;
};

// An operation's exact result is within `bend` of `centre` plus the slopes times its parents' distances from
// their middles. A GPU's is `places` last places of `size` from that.
struct Tangent {
  Floats centre;
  Floats bend;
  Floats size;
  double places;
};

// The operands are in pairs. Squares bend one way only.
S3DREF_INLINE Tangent tangentOfProducts(std::span<const int> operands, const Ranges* values, Floats* slopes) {
  Tangent tangent = {0.0F, 0.0F, 0.0F, static_cast<double>(operands.size()) / 2};
  for (std::size_t i = 0; i < operands.size(); i += 2) {
    const Ball a(values[operands[i]]);
    const Ball b(values[operands[i + 1]]);
    slopes[i] = b.middle;
    slopes[i + 1] = a.middle;
    const Floats lift = a.radius * b.radius * (operands[i] == operands[i + 1] ? 0.5F : 0.0F);
    tangent.centre = tangent.centre + a.middle * b.middle + lift;
    tangent.bend = tangent.bend + a.radius * b.radius - lift;
    tangent.size = tangent.size + values[operands[i]].size() * values[operands[i + 1]].size();
  }
  return tangent;
}

// Of the greater of two values, by the chord over their difference.
S3DREF_INLINE Tangent tangentOfGreater(const Ranges& a, const Ranges& b, Floats size, Floats* slopes) {
  const Ranges lead = a - b;
  slopes[0] = clampTo(lead.hi / lead.width(), 0.0F, 1.0F);
  slopes[1] = Floats(1) - slopes[0];
  const Floats sag = greaterOf(greaterOf(-lead.lo * slopes[0], lead.hi * slopes[1]), 0.0F) * 0.5F;
  return {a.middle() * slopes[0] + b.middle() * slopes[1] + sag, sag, size, 1};
}

// A component of a unit vector has a second derivative of at most 2 / sqrt(3) over the length squared.
S3DREF_INLINE Tangent tangentOfNormal(std::span<const int> operands, int component, const Ranges* values,
                                      Floats* slopes) {
  const std::array<Ball, 3> v = {Ball(values[operands[0]]), Ball(values[operands[1]]),
                                 Ball(values[operands[2]])};
  Floats square = 0.0F;
  Floats leastSquare = 0.0F;
  Floats reach = 0.0F;
  for (int i = 0; i < 3; ++i) {
    const Floats least = values[operands[i]].leastSize();
    square = square + v[i].middle * v[i].middle;
    leastSquare = leastSquare + least * least;
    reach = reach + v[i].radius * v[i].radius;
  }
  const Floats inverse = Floats(1) / squareRoot(square);
  const Floats unit = v[component].middle * inverse;
  for (int i = 0; i < 3; ++i)
    slopes[i] = (Floats(i == component ? 1.0F : 0.0F) - unit * v[i].middle * inverse) * inverse;
  // The second term is for the roundings of the slopes, which cancel.
  return {unit, reach / leastSquare * 0.578F + squareRoot(reach) * inverse * 0x1p-18F, 1.0F, 0};
}

S3DREF_INLINE Tangent tangentOf(const Plan& plan, int index, const Arithmetic& arithmetic,
                                const Ranges* values, Floats* slopes) {
  using enum agal::Opcode;
  const agal::Node& node = plan.graph.nodes[index];
  const OpcodeErrors& errors = arithmetic.errors();
  const std::span<const int> parents = plan.parents[index];
  const Ranges& first = values[parents.front()];
  const Ranges& last = values[parents.back()];
  const Ball a(first);
  const Ball b(last);
  const Floats size = values[index].size();
  const auto only = [](Mask holds) S3DREF_INLINE_LAMBDA { return choose(holds, Floats(0.0F), kEndless); };
  const agal::Opcode opcode = node.opcode;

  if (opcode == mul || opcode == dp3 || opcode == dp4) return tangentOfProducts(parents, values, slopes);
  if (opcode == add || opcode == sub) {
    slopes[0] = 1.0F;
    slopes[1] = opcode == add ? 1.0F : -1.0F;
    return {a.middle + b.middle * slopes[1], 0.0F, size, 1};
  }
  if (opcode == agal::kPart) {
    Tangent tangent = tangentOfNormal(parents, node.detail, values, slopes);
    tangent.places = errors.squareRoot + errors.reciprocal + 2;
    tangent.bend = tangent.bend + Floats(2 * arithmetic.rounded.smallest()) /
                                      (squared(first).lo + squared(values[parents[1]]).lo + squared(last).lo);
    return tangent;
  }
  if (opcode == max) return tangentOfGreater(first, last, size, slopes);
  if (opcode == min) {
    Tangent tangent = tangentOfGreater(-first, -last, size, slopes);
    tangent.centre = -tangent.centre;
    return tangent;
  }
  if (opcode == abs || opcode == sat) {
    // Of those that pass both 0 and 1, nothing is gained.
    const Mask isCapped = first.hi > (opcode == sat ? 1.0F : kEndless);
    const Ranges other = opcode == abs ? -first : Ranges(choose(isCapped, Floats(-1), 0.0F));
    Tangent tangent = tangentOfGreater(choose(isCapped, -first, first), other, size, slopes);
    if (opcode == abs) slopes[0] = slopes[0] - slopes[1];
    tangent.centre = choose(isCapped, -tangent.centre, tangent.centre);
    tangent.bend = tangent.bend + only(!isCapped || first.lo >= 0.0F);
    return tangent;
  }
  if (opcode == div || opcode == rcp) {
    const Floats quotient = (opcode == div ? a.middle : Floats(1)) / b.middle;
    slopes[0] = Floats(1) / b.middle;
    slopes[parents.size() - 1] = -quotient / b.middle;
    const Floats change = (opcode == div ? a.radius : Floats(0.0F)) + magnitude(quotient) * b.radius;
    return {quotient,
            change / magnitude(b.middle) * (b.radius / last.leastSize()) +
                only(last.size() * arithmetic.rounded.smallest() < 1.0F),
            size, std::max(errors.divide, errors.reciprocal)};
  }
  if (opcode == sqt || opcode == rsq) {
    const Floats root = opcode == sqt ? squareRoot(a.middle) : Floats(1) / squareRoot(a.middle);
    const Floats share = a.radius / first.lo;
    slopes[0] = root / a.middle * (opcode == sqt ? 0.5F : -0.5F);
    return {root, size * share * share * (opcode == sqt ? 0.125F : 0.375F), size,
            std::max(errors.squareRoot, errors.reciprocal)};
  }
  if (opcode == frc) {
    slopes[0] = 1.0F;
    return {a.middle - roundDown(first.lo), only(roundDown(first.lo) == roundDown(first.hi)), size, 1};
  }
  if (opcode == agal::kSelect) {
    const Ranges& test = values[node.operands[0]];
    slopes[0] = test.lo;
    slopes[1] = Floats(1) - test.lo;
    return {a.middle * slopes[0] + b.middle * slopes[1], only(test.isPoint()), size, 0};
  }
  if (opcode == sge || opcode == slt) {
    const bool agrees = plan.graph.nodes[parents.front()].opcode == opcode;
    slopes[0] = agrees ? 1.0F : -1.0F;
    return {agrees ? a.middle : Floats(1) - a.middle,
            only(values[node.operands[0]].isFinite() && values[node.operands[1]].isFinite()), 0.0F, 0};
  }
  slopes[0] = opcode == neg ? -1.0F : 1.0F;
  return {a.middle * slopes[0], 0.0F, 0.0F, 0};
}

// An infinite one would make NaN of a weight of 0.
S3DREF_INLINE Floats finiteRadiusOf(const Ranges& range) { return lesserOf(Ball(range).radius, 0x1p126F); }

}  // namespace

void Narrower::bind(const Plan& plan) {
  plan_ = &plan;
  if (forms_.size() < plan.graph.nodes.size()) forms_.resize(plan.graph.nodes.size());
}

void Narrower::linearise(int node, const Arithmetic& arithmetic, const Ranges* values) {
  LinearForm& form = forms_[node];
  form.run = run_;
  const Tangent tangent = tangentOf(*plan_, node, arithmetic, values, form.slopes.data());
  const std::vector<int>& parents = plan_->parents[node];
  const Floats offset = tangent.centre - values[node].middle();
  // Our own roundings are as many as the GPU's and one more, and a small share of whatever is summed later.
  const auto roundings =
      static_cast<float>(tangent.places * arithmetic.lastPlace() + (tangent.places + 1) * 0x1p-24);
  Floats remainder = tangent.bend + tangent.size * roundings + 4 * arithmetic.rounded.smallest();
  Floats summed = magnitude(offset) + remainder;
  for (std::size_t i = 0; i < parents.size(); ++i) {
    const Floats reach = magnitude(form.slopes[i]) * Ball(values[parents[i]]).radius;
    summed = summed + reach;
    if (plan_->graph.nodes[parents[i]].uniform) remainder = remainder + reach;
  }
  remainder = remainder + summed * 0x1p-13F;

  // Where that says no more than the interval does, or is NaN, the value counts as a source of its own.
  const Floats radius = finiteRadiusOf(values[node]);
  const Mask helps = remainder < radius;
  form.offset = choose(helps, offset, 0.0F);
  form.remainder = choose(helps, remainder, radius);
  for (std::size_t i = 0; i < parents.size(); ++i) form.slopes[i] = choose(helps, form.slopes[i], 0.0F);
}

void Narrower::narrow(int node, const Arithmetic& arithmetic, Mask wanted, Ranges* values) {
  Ranges& value = values[node];
  const Ancestry& ancestry = plan_->ancestries[node];
  const Mask isWide = wanted && value.width() > greaterOf(value.size(), 1.0F) * ancestry.leastWidth;
  if (!anyOf(isWide)) return;

  const Floats least = choose(isWide, lesserOf(value.width(), 1.0F) * (kLeastFollowedShare / 2), kEndless);
  Floats shift = 0.0F;
  Floats radius = 0.0F;
  forms_[node].weight = 1.0F;
  for (const int followed : ancestry.followed) {
    LinearForm& form = forms_[followed];
    const Floats whole = magnitude(form.weight) * finiteRadiusOf(values[followed]);
    const Mask matters = whole > least;
    const Floats weight = choose(matters, form.weight, 0.0F);
    radius = radius + choose(matters, Floats(0.0F), whole);
    form.weight = 0.0F;
    if (!anyOf(matters)) continue;
    if (form.run != run_) linearise(followed, arithmetic, values);
    shift = shift + weight * form.offset;
    radius = radius + magnitude(weight) * form.remainder;
    const Floats* slope = form.slopes.data();
    for (const int parent : plan_->parents[followed]) {
      if (!plan_->graph.nodes[parent].uniform)
        forms_[parent].weight = forms_[parent].weight + weight * *slope;
      ++slope;
    }
  }
  for (const int source : ancestry.sources) {
    radius = radius + magnitude(forms_[source].weight) * finiteRadiusOf(values[source]);
    forms_[source].weight = 0.0F;
  }
  const Ranges linear =
      arithmetic.rounded(outerSum(widenedBy(Ranges(shift), radius * (1 + 0x1p-13F)), value.middle()));
  value = choose(isWide && radius < kEndless,
                 Ranges(greaterOf(linear.lo, value.lo), lesserOf(linear.hi, value.hi)), value);
  forms_[node].run = 0;
}

S3DREF_END_LANE_CODE
