#include "conform/random/tame_program.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "agal_vm/program.h"

namespace s3dref::conform {
namespace {

// Recipes are instructions separated by |, in which a capital stands for an operand:
//   A, B  an input or a temporary      D  a temporary, perhaps masked     S  the scratch register
//   C     a free constant              M  the first of four               Q, H, O, T  0.25, 0.5, 1 and 2
//   X     one component of an A        Y  one component of a C            L  the latest result
// Each takes values from 0 to 1 to a D in about that range, and is gentle between its few steps.
constexpr auto kArithmetic = std::to_array<std::string_view>({
    "mov D, A",
    "add S, A, B | mul D, S, H",
    "add S, A, C | mul D, H, S",
    "sub S, A, B | abs D, S",
    "sub S, A, C | add S, S, H | sat D, S",
    "sub D, O, A",
    "neg S, A | add D, S, O",
    "mul D, A, B",
    "mul S, A, C | add D, S, Q",
    "add S, B, O | div D, A, S",
    "add S, A, O | rcp D, S",
    "min D, A, B",
    "max D, A, C",
    "add S, A, C | frc D, S",
    "add S, A, Q | sqt S, S | sub D, S, Q",
    "add S, A, O | rsq D, S",
    "add S, A, O | mul S, S, H | pow D, S, B",
    "add S, A, O | log D, S",
    "sub S, A, O | exp D, S",
    "add S, A, Q | nrm S.xyz, S | mov D, S.xyzy",
    "mul S, A, T | add S, S, C | sin D, S",
    "mul S, A, T | cos S, S | abs D, S",
    "crs S.xyz, A, B | mul S, S.xyzx, H | add D, S, H",
    "dp3 S, A, B | mul D, S, Q",
    "dp4 S, A, C | mul D, S, Q",
    "m33 S.xyz, A, M | mul D, S.xyzz, Q",
    "m34 S.xyz, A, M | mul D, S.xyzx, Q",
    "m44 S, A, M | mul D, S, Q",
    "sge S, A, C | max D, S, B",
    "slt S, A, C | mul D, S, B",
    "sge S, A, C | seq S, S, O | max D, S, B",
    "slt S, A, C | sne S, S, O | mul D, S, B",
});
constexpr auto kConditions = std::to_array<std::string_view>(
    {"ifg X, Y", "ifl X, Y", "ifg X, Y", "ifl X, Y", "slt S, X, Y | ife S.x, O", "sge S, X, Y | ine S.y, O"});

// A register has a whole value before anything reads it, so any recipe is valid anywhere.
class TameCode {
 public:
  // Inputs up to `firstUnitInput` are positions and texture coordinates, which recipes do not read.
  TameCode(Dice& dice, const ProgramPlan& plan, ProgramType type, int firstUnitInput, int unitInputCount)
      : dice_(dice),
        plan_(plan),
        vertex_(type == ProgramType::vertex),
        firstUnitInput_(firstUnitInput),
        unitInputCount_(unitInputCount),
        scratch_(
            dice.below(plan.version > 1 && dice.chance(30) ? agal::kMaxTemporaries - kMostTemporaries : 4)) {}

  // `named` gives further capitals a meaning.
  void follow(std::string_view recipe, const std::map<char, std::string>& named = {}) {
    lines.emplace_back();
    for (const char letter : recipe) {
      if (letter == '|') {
        lines.back().pop_back();
        lines.emplace_back();
      } else if (named.contains(letter)) {
        lines.back() += named.at(letter);
      } else if (letter >= 'A' && letter <= 'Z') {
        lines.back() += operand(letter);
      } else if (letter != ' ' || !lines.back().empty()) {
        lines.back() += letter;
      }
    }
  }

  void addSteps(int count) {
    for (; count > 0; --count) addStep();
  }

  void addTextureRead(const SamplerUse& sampler, const std::string& coordinates) {
    // Computed coordinates have rough derivatives, so they must not choose a level. They are often exactly
    // 0 or 1, where a GPU may take either side of a jump.
    const bool computed = sampler.flags.starts_with("2d") &&
                          sampler.flags.find("mipnone") != std::string::npos && dice_.chance(30) &&
                          !sampler.jumpsAtEdge;
    if (computed) slotsReadAtComputedPlaces.insert(sampler.slot);
    follow(vertex_ ? "tld S, U, Z" : "tex S, U, Z",
           {{'U', computed ? operand('A') : coordinates}, {'Z', nameOf(sampler)}});
    follow(dice_.oneOf({"sat D, S", "sat S, S | mul D, S, A", "sat S, S | add S, S, L | mul D, S, H"}));
  }

  std::string nameOf(const SamplerUse& sampler) const {
    return fmt::format("{}{} <{}>", vertex_ ? "vs" : "fs", sampler.slot, sampler.flags);
  }

  std::string input(int number) {
    inputsRead.insert(number);
    return fmt::format("{}{}", vertex_ ? "va" : "v", number);
  }

  std::vector<std::string> lines;
  std::set<int> inputsRead;
  std::set<int> slotsReadAtComputedPlaces;

 private:
  static constexpr int kMostTemporaries = 4;

  void addStep() {
    if (plan_.version > 1 && nesting_ < 2 && temporaries_ > 0 && dice_.chance(12)) return addConditional();
    if (vertex_ && dice_.chance(12)) {
      return follow(
          dice_.oneOf({"slt S, X, Y | mov D, vc[S.x+N]", "sge S, A, C | mul D, A, vc[S.z+N]"}),
          {{'N', std::to_string(dice_.between(kFirstFreeConstant, std::min(plan_.constantCount, 128) - 2))}});
    }
    if (!vertex_ && dice_.chance(3)) return follow("sub S, X, Y | add S, S, Q | kil S.x");
    if (!vertex_ && plan_.version > 1 && nesting_ == 0 && dice_.chance(5)) {
      return follow(dice_.oneOf({"ddx S, I | mul S, S, T | add S, S, H | sat D, S",
                                 "ddy S, I | mul S, S, T | add S, S, H | sat D, S"}),
                    {{'I', unitInput()}});
    }
    follow(kArithmetic[dice_.below(kArithmetic.size())]);
  }

  void addConditional() {
    follow(kConditions[dice_.below(kConditions.size())]);
    ++nesting_;
    addSteps(dice_.between(1, 2));
    if (dice_.chance(50)) {
      follow("els");
      addSteps(dice_.between(1, 2));
    }
    --nesting_;
    follow("eif");
  }

  std::string operand(char capital) {
    const std::string numbers = constant(kTameConstant);
    switch (capital) {
      case 'A':
      case 'B': return swizzled(variable(), 4);
      case 'X': return swizzled(variable(), 1);
      case 'C': return swizzled(freeConstant(1), 4);
      case 'Y': return swizzled(freeConstant(1), 1);
      case 'M': return freeConstant(4);
      case 'L': return temporaries_ > 0 ? temporary(latest_) : unitInput();
      case 'D': return destination();
      case 'H': return numbers + ".x";
      case 'O': return numbers + ".y";
      case 'T': return numbers + ".z";
      case 'Q': return numbers + ".w";
      default: return temporary(scratch_);
    }
  }

  std::string swizzled(std::string name, int components) {
    if (components == 4 && dice_.chance(50)) return name;
    name += '.';
    for (; components > 0; --components) name += "xyzw"[dice_.below(4)];
    return name;
  }

  std::string variable() {
    const int readable = temporaries_ - (lines.size() == newTemporaryLine_ ? 1 : 0);
    if (readable == 0 || dice_.chance(35)) return unitInput();
    return temporary(
        latest_ <= scratch_ + readable && dice_.chance(60) ? latest_ : scratch_ + 1 + dice_.below(readable));
  }

  // A new temporary is written whole, on every path, and its own instruction cannot read it.
  std::string destination() {
    if (temporaries_ == 0 || (temporaries_ < kMostTemporaries && nesting_ == 0 && dice_.chance(50))) {
      newTemporaryLine_ = lines.size();
      return temporary(latest_ = scratch_ + ++temporaries_);
    }
    latest_ = scratch_ + 1 + dice_.below(temporaries_);
    return temporary(latest_) +
           dice_.oneOf({"", "", "", "", ".xyz", ".xy", ".zw", ".yw", ".x", ".y", ".z", ".w"});
  }

  std::string unitInput() { return input(firstUnitInput_ + dice_.below(unitInputCount_)); }
  std::string freeConstant(int rows) {
    return constant(dice_.between(kFirstFreeConstant, plan_.constantCount - rows));
  }
  std::string constant(int number) const { return fmt::format("{}{}", vertex_ ? "vc" : "fc", number); }
  std::string temporary(int number) const { return fmt::format("{}{}", vertex_ ? "vt" : "ft", number); }

  Dice& dice_;
  const ProgramPlan& plan_;
  bool vertex_;
  int firstUnitInput_;
  int unitInputCount_;
  int scratch_;  // the temporaries follow it
  int temporaries_ = 0;
  int latest_ = 0;
  std::optional<std::size_t> newTemporaryLine_;
  int nesting_ = 0;
};

// Always through the transform, which gives each draw of a mesh depths of its own.
void addTamePosition(Dice& dice, const ProgramPlan& plan, TameCode& code) {
  const char* recipe =
      dice.oneOf({"m44 op, P, vc0", "m44 op, P, vc0",
                  "dp4 op.x, P, vc0 | dp4 op.y, P, vc1 | dp4 op.z, P, vc2 | dp4 op.w, P, vc3",
                  "mul S, A, vc4 | add S, S, P | m44 op, S, vc0"});
  if (plan.instanced) recipe = "mul S, iid.x, vc4 | add S, S, P | m44 op, S, vc0";
  code.follow(recipe, {{'P', code.input(plan.firstAttribute)}});
}

void writeTameFragmentProgram(Dice& dice, const ProgramPlan& plan, const std::string& coordinates,
                              TameCode& code) {
  if (plan.colourOutputs == 1 && plan.samplers.size() <= 1 && dice.chance(25)) {
    if (plan.samplers.empty()) return code.follow("mov oc, A");
    return code.follow(dice.oneOf({"tex oc, U, Z", "tex S, U, Z | mul oc, S, A"}),
                       {{'U', coordinates}, {'Z', code.nameOf(plan.samplers.front())}});
  }
  code.addSteps(dice.between(plan.samplers.empty() ? 1 : 0, 5));
  for (const SamplerUse& sampler : plan.samplers) {
    if (!sampler.inVertexProgram || dice.chance(50)) code.addTextureRead(sampler, coordinates);
    code.addSteps(dice.below(2));
  }
  if (plan.mayWriteDepth && dice.chance(8)) code.follow("mul S, X, Q | add S, S, Y | mul od.x, S.x, H");
  for (int output = 0; output < plan.colourOutputs; ++output) {
    code.follow(dice.oneOf({"mov W, L", "add S, L, A | mul W, S, H"}), {{'W', fmt::format("oc{}", output)}});
    if (output + 1 < plan.colourOutputs) code.addSteps(1);
  }
}

}  // namespace

RandomProgram tameProgram(Dice& dice, const ProgramPlan& plan) {
  const int limit = plan.version == 1 ? 8 : agal::kMaxVaryings;
  const int varyings = dice.between(2, dice.chance(15) ? limit : 3);
  const int first = dice.chance(70) ? 0 : dice.between(0, limit - varyings);
  const auto varying = [&](int index) { return fmt::format("v{}", first + index); };

  TameCode vertex(dice, plan, ProgramType::vertex, plan.firstAttribute + 2, plan.attributeCount - 2);
  const std::string coordinates = vertex.input(plan.firstAttribute + 1);
  vertex.follow("mov W, U", {{'W', varying(0)}, {'U', coordinates}});
  for (const SamplerUse& sampler : plan.samplers) {
    if (sampler.inVertexProgram) vertex.addTextureRead(sampler, coordinates);
  }
  for (int index = 1; index < varyings; ++index) {
    vertex.addSteps(dice.oneOf({0, 0, 1, 2, 3}));
    vertex.follow(dice.oneOf({"mov W, L", "mov W, L", "mov W, A", "mov W.xz, L | mul W.yw, A, C"}),
                  {{'W', varying(index)}});
  }
  addTamePosition(dice, plan, vertex);

  TameCode fragment(dice, plan, ProgramType::fragment, first + 1, varyings - 1);
  writeTameFragmentProgram(dice, plan, varying(0), fragment);
  fragment.slotsReadAtComputedPlaces.merge(vertex.slotsReadAtComputedPlaces);
  return {vertex.lines, fragment.lines, vertex.inputsRead, fragment.slotsReadAtComputedPlaces};
}

}  // namespace s3dref::conform
