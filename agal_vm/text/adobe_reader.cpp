#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "agal_vm/text/dialects.h"

namespace s3dref::agal {
namespace {

constexpr std::size_t kAdobeTokenLimit = 4096;

// Adobe's patterns find operands in either letter case, but then read only lower case.
constexpr std::string_view kAnyComponent = "xyzwXYZW";

struct ScannedRegister {
  std::string_view name;
  std::string_view digits;
};

std::optional<ScannedRegister> scanRegister(Cursor& text) {
  const std::string_view start = text.rest();
  if (text.takeAny("vofiVOFI", 1).empty()) return std::nullopt;
  text.takeAny("acostdipACOSTDIP", 1);
  text.takeAny("dD", 1);
  const std::string_view name = start.substr(0, start.size() - text.rest().size());
  return ScannedRegister{name, text.takeAny(kDigits)};
}

// A mark and up to `most` of the characters after it. Stays put unless both are there.
std::string_view scanSuffix(Cursor& text, char mark, std::string_view characters, std::size_t most) {
  Cursor ahead = text;
  const std::string_view suffix = ahead.skip(mark) ? ahead.takeAny(characters, most) : "";
  if (!suffix.empty()) text = ahead;
  return suffix;
}

std::string_view lowerCasePart(std::string_view components) {
  return components.substr(0, components.find_first_not_of(kComponentLetters));
}

bool scanIndexed(Cursor& text, WrittenOperand& operand) {
  Cursor ahead = text;
  if (ahead.takeAny("vV", 1).empty() || ahead.takeAny("cC", 1).empty() || !ahead.skip('[')) return false;
  const std::optional<ScannedRegister> index = scanRegister(ahead);
  const std::string_view component = lowerCasePart(scanSuffix(ahead, '.', kAnyComponent, 1));
  const std::string_view offset = scanSuffix(ahead, '+', kDigits, 3);
  if (!index || !ahead.skip(']')) return false;

  if (component.empty()) text.fail("the index needs a component, as in vc[va0.x]");
  operand.name = &registerNamed(text.rest().substr(0, 2), text);
  operand.number = numberFrom(index->digits.empty() ? offset : index->digits);  // the first digits it meets
  operand.index = {registerNamed(index->name, text).type, static_cast<int>(kComponentLetters.find(component)),
                   indexOffset(offset, text)};
  text = ahead;
  return true;
}

std::vector<WrittenOperand> scanOperands(Cursor text) {
  std::vector<WrittenOperand> operands;
  while (!text.atEnd()) {
    WrittenOperand operand;
    operand.place = text;
    if (!scanIndexed(text, operand)) {
      const std::optional<ScannedRegister> reg = scanRegister(text);
      if (!reg) {
        text.take(1);
        continue;
      }
      operand.name = &registerNamed(reg->name, operand.place);
      operand.number = numberFrom(reg->digits);
    }
    operand.components = lowerCasePart(scanSuffix(text, '.', kAnyComponent, 4));
    operands.push_back(operand);
  }
  return operands;
}

// The low byte of ActionScript's int(Number(flag) * 8), which is 0 for what is not a number.
int actionScriptBias(std::string_view flag) {
  const bool negative = flag.starts_with('-');
  const std::string_view magnitude = flag.substr(negative || flag.starts_with('+') ? 1 : 0);
  if (magnitude.starts_with("0x") || magnitude.starts_with("0X")) {
    std::uint32_t value = 0;
    const char* end = magnitude.data() + magnitude.size();
    if (std::from_chars(magnitude.data() + 2, end, value, 16).ptr != end) return 0;
    return static_cast<int>(value % 32) * (negative ? -8 : 8);
  }
  const double eighths = biasEighthsFrom(flag).value_or(0);
  return std::isfinite(eighths) ? static_cast<int>(std::fmod(eighths, 256)) : 0;
}

std::uint64_t scanFlags(Cursor text) {
  std::uint64_t fields = 0;
  int bias = 0;
  for (; !text.atEnd(); text.take(1)) {
    const std::string_view word = text.takeWhile(isFlagCharacter);
    if (const SamplerFlag* flag = findNamed(kSamplerFlags, word)) {
      fields = flag->appliedTo(fields);
    } else if (!word.empty()) {
      bias = actionScriptBias(word);
    }
  }
  return fields | field::kBias.holding(bias);
}

}  // namespace

void AdobeReader::readLine(Cursor line) {
  line.takeAny(kBlanks);
  const std::size_t flagsStart = line.rest().find('<');
  if (line.rest().find('>', flagsStart) != std::string_view::npos) {
    Cursor flags = line;
    flags.take(flagsStart);
    lastSamplerFields_ = scanFlags(flags);
    line = line.first(flagsStart);
  }

  Statement statement;
  statement.place = line;
  const std::string_view name = line.take(3);
  statement.opcode = findOpcode(name);
  if (statement.opcode == nullptr || statement.opcode->opcode == Opcode::ted) {
    if (name.size() == 3)
      output_.warnings.push_back(statement.place.remark("no opcode; the line is skipped"));
    return;
  }
  if (tokenCount(output_.bytecode) == kAdobeTokenLimit) {
    statement.place.fail(fmt::format("Adobe's assembler stops at {} instructions", kAdobeTokenLimit));
  }
  statement.operands = scanOperands(line);
  statement.samplerFields = lastSamplerFields_;
  appendToken(output_.bytecode, tokenFor(statement, type_, options_));
}

}  // namespace s3dref::agal
