#include "conform/random/random_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace s3dref::conform {
namespace {

constexpr std::string_view kComponentNames = "xyzw";
constexpr int kMaskXyz = 7;
constexpr int kMaskXyzw = 15;

std::string componentsIn(int mask) {
  std::string names;
  for (int component = 0; component < 4; ++component) {
    if ((mask >> component & 1) != 0) names += kComponentNames[component];
  }
  return names;
}

}  // namespace

RandomCode::RandomCode(Dice& dice, const ProgramPlan& plan, ProgramType type, int firstInput, int inputCount)
    : dice_(dice),
      plan_(plan),
      vertex_(type == ProgramType::vertex),
      firstInput_(firstInput),
      inputCount_(inputCount),
      temporaryCount_(plan.version > 1 && dice.chance(30) ? agal::kMaxTemporaries : dice.between(4, 8)) {}

void RandomCode::emit(std::string_view opcode, std::initializer_list<std::string> operands) {
  lines_.push_back(fmt::format("{}{}{}", opcode, operands.size() > 0 ? " " : "", fmt::join(operands, ", ")));
}

std::string RandomCode::input(int index) {
  inputsRead_.insert(firstInput_ + index);
  return fmt::format("{}{}", vertex_ ? "va" : "v", firstInput_ + index);
}

std::string RandomCode::constant(int number) const {
  return fmt::format("{}{}", vertex_ ? "vc" : "fc", number);
}

std::string RandomCode::temporary(int number) const {
  return fmt::format("{}{}", vertex_ ? "vt" : "ft", number);
}

std::string RandomCode::freeConstant() {
  const int number = dice_.between(kFirstFreeConstant, plan_.constantCount - 1);
  return constant(number) + swizzle(kMaskXyzw, Lanes::any);
}

std::string RandomCode::swizzle(int writtenMask, Lanes lanes) {
  if (lanes == Lanes::any && writtenMask == kMaskXyzw && dice_.chance(50)) return "";
  const std::string written = componentsIn(writtenMask);
  std::string text = ".";
  for (int lane = lanes == Lanes::alike ? 3 : 0; lane < 4; ++lane)
    text += written[dice_.below(written.size())];
  return text;
}

std::string RandomCode::variable() { return variable(Lanes::any); }

std::string RandomCode::scalar() { return variable(Lanes::alike); }

std::string RandomCode::variable(Lanes lanes) {
  if (!recentWrites_.empty() && dice_.chance(70)) {
    const int number = dice_.chance(55) ? recentWrites_.back() : dice_.oneOf(recentWrites_);
    if (writtenMasks_[number] != 0) return temporary(number) + swizzle(writtenMasks_[number], lanes);
  }
  const bool instanceId = vertex_ && plan_.instanced && dice_.chance(15);
  const std::string name = instanceId ? "iid" : input(dice_.below(inputCount_));
  return name + swizzle(kMaskXyzw, lanes);
}

// Marks the components as written, so an instruction's sources have to be chosen first.
std::string RandomCode::destination(int mask) {
  const int number = dice_.below(temporaryCount_);
  writtenMasks_[number] |= mask;
  recentWrites_.push_back(number);
  return temporary(number) + (mask == kMaskXyzw ? "" : "." + componentsIn(mask));
}

std::string RandomCode::wholeTemporary() { return destination(kMaskXyzw); }

int RandomCode::anyMask() { return dice_.chance(60) ? kMaskXyzw : dice_.between(1, kMaskXyzw); }

std::string RandomCode::operand() { return dice_.chance(45) ? freeConstant() : variable(); }

// Mostly keeps roots and logarithms in their domain, since NaN spreads until a picture is blank.
std::string RandomCode::magnitude() {
  std::string value = variable();
  if (dice_.chance(10)) return value;
  std::string result = wholeTemporary();
  emit("abs", {result, value});
  if (!dice_.chance(20))
    emit("add", {result, result, constant(vertex_ ? kIndexConstant : kScaleConstant) + ".x"});
  return result;
}

std::string RandomCode::indirect() {
  std::string index = constant(kIndexConstant) + swizzle(kMaskXyzw, Lanes::alike);
  if (dice_.chance(80)) index = scalar();
  // Adobe's assembler takes the first digits in the brackets for the register's number.
  if (index.starts_with("iid")) index.insert(3, "0");
  const int offset = dice_.chance(8) ? dice_.below(256) : dice_.below(std::min(plan_.constantCount, 128));
  return fmt::format("vc[{}+{}]", index, offset);
}

std::string RandomCode::matrix(int rows) {
  if (vertex_ && dice_.chance(25)) return indirect();
  if (inputCount_ >= rows && dice_.chance(30)) {
    for (int row = 1; row < rows; ++row) input(row);
    return input(0);
  }
  const int first = dice_.below(temporaryCount_ - rows + 1);
  if (writtenMasks_[first] == kMaskXyzw && dice_.chance(50)) return temporary(first);
  return constant(dice_.between(kFirstFreeConstant, plan_.constantCount - rows));
}

void RandomCode::addUnary() {
  std::string_view opcode = dice_.oneOf(
      {"mov", "mov", "rcp", "frc", "sqt", "rsq", "log", "exp", "nrm", "sin", "cos", "abs", "neg", "sat"});
  if (!vertex_ && plan_.version > 1 && nesting_ == 0 && dice_.chance(15))
    opcode = dice_.oneOf({"ddx", "ddy"});
  const bool needsPositive = opcode == "rcp" || opcode == "sqt" || opcode == "rsq" || opcode == "log";
  const std::string a = opcode == "mov" ? operand() : needsPositive ? magnitude() : variable();
  emit(opcode, {destination(opcode == "nrm" ? kMaskXyz : anyMask()), a});
}

void RandomCode::addBinary() {
  const std::string_view opcode = dice_.oneOf({"add", "add", "sub", "sub", "mul", "mul", "div", "min", "max",
                                               "pow", "crs", "dp3", "dp4", "sge", "slt", "seq", "sne"});
  std::string a = opcode == "div" || opcode == "pow" ? magnitude() : variable();
  std::string b = operand();
  if (opcode == "div" || (opcode == "pow" ? dice_.chance(25) : dice_.chance(30))) std::swap(a, b);
  emit(opcode, {destination(opcode == "crs" ? kMaskXyz : anyMask()), a, b});
}

// The pair that an interpreter is most likely to merge.
void RandomCode::addMultiplyAdd() {
  const std::array<std::string, 3> terms{variable(), operand(), operand()};
  const std::string product = wholeTemporary();
  emit("mul", {product, terms[0], terms[1]});
  const std::string_view opcode = dice_.oneOf({"add", "sub"});
  const bool productFirst = dice_.chance(50);
  emit(opcode,
       {destination(anyMask()), productFirst ? product : terms[2], productFirst ? terms[2] : product});
}

void RandomCode::addMatrixProduct() {
  const std::string_view opcode = dice_.oneOf({"m33", "m34", "m44"});
  const std::string a = variable();
  const std::string rows = matrix(opcode == "m44" ? 4 : 3);
  emit(opcode, {destination(opcode == "m44" ? anyMask() : kMaskXyz), a, rows});
}

void RandomCode::addIndirectRead() {
  std::string source = indirect();
  source += swizzle(kMaskXyzw, Lanes::any);
  emit("mov", {destination(anyMask()), source});
}

void RandomCode::addDiscard() { emit("kil", {scalar()}); }

void RandomCode::addConditional() {
  const std::string a = scalar();
  std::string b = dice_.chance(50) ? scalar() : a;
  if (a == b) b = constant(kFirstFreeConstant) + swizzle(kMaskXyzw, Lanes::alike);
  emit(dice_.oneOf({"ife", "ine", "ifg", "ifg", "ifl", "ifl"}), {a, b});

  ++nesting_;
  const auto before = writtenMasks_;
  addInstructions(dice_.between(1, 4));
  const auto afterFirstBranch = writtenMasks_;
  writtenMasks_ = before;
  if (dice_.chance(50)) {
    emit("els", {});
    addInstructions(dice_.between(1, 4));
  }
  for (int number = 0; number < temporaryCount_; ++number) writtenMasks_[number] &= afterFirstBranch[number];
  --nesting_;
  emit("eif", {});
}

std::string RandomCode::addTextureRead(const SamplerUse& sampler) {
  // Inside a conditional, only a varying may give the coordinates.
  const bool computed = (vertex_ || nesting_ == 0) && dice_.chance(35);
  std::string coordinates = computed ? variable() : input(vertex_ ? 1 : 0);
  if (!computed && dice_.chance(20)) coordinates += swizzle(kMaskXyzw, Lanes::any);
  std::string texel = destination(nesting_ > 0 ? anyMask() : kMaskXyzw);
  emit(vertex_ ? "tld" : "tex",
       {texel, coordinates, fmt::format("{}{} <{}>", vertex_ ? "vs" : "fs", sampler.slot, sampler.flags)});
  return texel;
}

void RandomCode::addInstruction() {
  const bool mayBranch = plan_.version > 1 && nesting_ < agal::kMaxNesting;
  if (mayBranch && dice_.chance(nesting_ > 0 ? 25 : 10)) return addConditional();
  if (vertex_ && dice_.chance(10)) return addIndirectRead();
  if (!vertex_ && dice_.chance(2)) return addDiscard();
  if (!plan_.samplers.empty() && dice_.chance(8)) {
    const SamplerUse& sampler = dice_.oneOf(plan_.samplers);
    if (!vertex_ || sampler.inVertexProgram) return void(addTextureRead(sampler));
  }
  if (dice_.chance(10)) return addMatrixProduct();
  if (dice_.chance(15)) return addMultiplyAdd();
  return dice_.chance(45) ? addUnary() : addBinary();
}

void RandomCode::addInstructions(int count) {
  const std::size_t end = lines_.size() + count;
  while (lines_.size() < end) addInstruction();
}

std::string RandomCode::addSummary() {
  std::vector<std::string> terms;
  for (auto number = recentWrites_.rbegin(); number != recentWrites_.rend() && terms.size() < 3; ++number) {
    const int mask = writtenMasks_[*number];
    if (mask != 0) terms.push_back(temporary(*number) + swizzle(mask, Lanes::any));
  }
  // An input keeps the sum from being the same everywhere.
  const std::string first = input(dice_.below(inputCount_));
  const std::string second = terms.empty() ? freeConstant() : terms.front();
  std::string sum = wholeTemporary();
  emit("add", {sum, first, second});
  for (std::size_t i = 1; i < terms.size(); ++i)
    emit(dice_.oneOf({"add", "add", "sub"}), {sum, sum, terms[i]});
  return sum;
}

}  // namespace s3dref::conform
