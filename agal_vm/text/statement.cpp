#include "agal_vm/text/statement.h"

#include <fmt/format.h>

#include <limits>

#include "agal_vm/limits.h"
#include "agal_vm/text/from_chars.h"
#include "agal_vm/text/nearest_name.h"

namespace s3dref::agal {
namespace {

constexpr std::uint32_t kHighestUnlimitedRegister = 1024;

std::string_view otherProgramType(ProgramType type) { return kProgramTypeNames[1 - static_cast<int>(type)]; }

void checkStatement(const Statement& statement, ProgramType type, int version) {
  const OpcodeInfo& info = *statement.opcode;
  if (info.has(sinceVersion2) && version < 2) {
    statement.place.fail(
        fmt::format("'{}' needs AGAL version 2, and this is version {}", info.name, version));
  }
  if (info.has(type == ProgramType::vertex ? fragmentOnly : vertexOnly)) {
    statement.place.fail(fmt::format("'{}' is only for {} programs", info.name, otherProgramType(type)));
  }
  const std::size_t expected = info.sourceCount + (info.has(noDestination) ? 0 : 1);
  if (statement.operands.size() != expected) {
    statement.place.fail(fmt::format("'{}' takes {} operand{}, not {}", info.name, expected,
                                     expected == 1 ? "" : "s", statement.operands.size()));
  }
}

// Adobe's assembler knows no profiles, and is more generous than the player with samplers and od.
std::uint32_t highestRegister(RegisterType type, ProgramType program, const AgalOptions& options) {
  if (options.ignoreLimits) return kHighestUnlimitedRegister;
  if (type == RegisterType::depthOutput && options.version == 1) {
    return options.dialect == AgalDialect::adobe ? std::numeric_limits<std::uint32_t>::max() : 0;
  }
  const bool newest = type == RegisterType::sampler || options.version == 0;
  return limitsOf(newest ? kHighestVersion : options.version).count(type, program) - 1;
}

void checkOperand(const WrittenOperand& operand, ProgramType type, const AgalOptions& options) {
  const RegisterName& name = *operand.name;
  if (!name.suits(type)) {
    operand.place.fail(fmt::format("'{}' is only for {} programs", name.name, otherProgramType(type)));
  }
  const std::uint32_t highest = highestRegister(name.type, type, options);
  if (operand.number > highest) {
    operand.place.fail(fmt::format("register {} is out of range: the last in version {} is {}{}",
                                   operand.number, options.version, name.name, highest));
  }
}

Register registerOf(const WrittenOperand& operand) {
  return {operand.index ? operand.index->type : operand.name->type, field::kNumber.of(operand.number)};
}

Destination destinationOf(const WrittenOperand& operand) {
  if (operand.index) operand.place.fail("a destination cannot be indexed");
  Destination destination{registerOf(operand), operand.components.empty() ? kFullMask : std::uint8_t{0}};
  for (const char letter : operand.components) destination.mask |= 1 << kComponentLetters.find(letter);
  return destination;
}

Source sourceOf(const WrittenOperand& operand) {
  Source source{registerOf(operand)};
  if (!operand.components.empty()) {
    std::string lanes = operand.components;
    lanes.resize(4, lanes.back());
    source.swizzle = swizzleOf([&](int lane) { return kComponentLetters.find(lanes[lane]); });
  }
  if (operand.index) {
    source.indirect = true;
    source.indexComponent = operand.index->component;
    source.offset = operand.index->offset;
  }
  return source;
}

}  // namespace

Token tokenFor(const Statement& statement, ProgramType type, const AgalOptions& options) {
  checkStatement(statement, type, options.version);
  for (const WrittenOperand& operand : statement.operands) checkOperand(operand, type, options);

  const OpcodeInfo& info = *statement.opcode;
  auto operand = statement.operands.begin();
  Token token{static_cast<std::uint32_t>(info.opcode)};
  if (!info.has(noDestination)) token.destination = encode(destinationOf(*operand++));
  if (info.sourceCount >= 1) token.source1 = encode(sourceOf(*operand++));
  if (info.has(samples)) {
    token.source2 = statement.samplerFields | field::kNumber.holding(operand->number) |
                    field::kSourceType.holding(RegisterType::sampler);
  } else if (info.sourceCount == 2) {
    token.source2 = encode(sourceOf(*operand));
  }
  return token;
}

const RegisterName& registerNamed(std::string_view name, const Cursor& place) {
  const RegisterName* found = findNamed(kRegisterNames, name);
  if (found == nullptr) {
    place.fail(fmt::format("unknown register '{}'{}", name, didYouMean(name, namesIn(kRegisterNames))));
  }
  return *found;
}

int indexOffset(std::string_view digits, const Cursor& place) {
  const std::uint32_t offset = numberFrom(digits);
  if (offset > 255) place.fail(fmt::format("the offset {} is above 255", digits));
  return static_cast<int>(offset);
}

std::uint32_t numberFrom(std::string_view digits) {
  std::uint32_t number = digits.empty() ? 0 : std::numeric_limits<std::uint32_t>::max();
  fromChars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::optional<double> biasEighthsFrom(std::string_view flag) {
  if (flag.starts_with('+') && !flag.starts_with("+-")) flag.remove_prefix(1);
  if (flag.find_first_of(kDigits) == std::string_view::npos) return std::nullopt;  // "inf" and "nan"
  double bias = 0;
  const auto [end, error] = fromChars(flag.data(), flag.data() + flag.size(), bias);
  if (error != std::errc{} || end != flag.data() + flag.size()) return std::nullopt;
  return bias * 8;
}

}  // namespace s3dref::agal
