#include <fmt/format.h>

#include <charconv>

#include "agal_vm/text/dialects.h"
#include "agal_vm/text/nearest_name.h"

namespace s3dref::agal {
namespace {

constexpr std::string_view kColourLetters = "rgba";
constexpr std::string_view kSeparators = " \t,";

bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

}  // namespace

void StrictReader::readLine(Cursor line) {
  while (!line.atEnd()) {
    const std::size_t length = line.rest().find('|');
    text_ = line.first(length);
    line.take(length);
    line.skip('|');

    text_.takeAny(kBlanks);
    if (text_.rest().starts_with(kBytesDirective)) {
      readBytes();
    } else if (!text_.atEnd()) {
      readInstruction();
    }
  }
}

void StrictReader::readInstruction() {
  Statement statement;
  statement.place = text_;
  const std::string_view name = text_.takeWhile(isWordCharacter);
  if (name.empty()) failExpecting("an opcode");
  statement.opcode = findOpcode(name);
  if (statement.opcode == nullptr) {
    statement.place.fail(fmt::format("unknown opcode '{}'{}", name, didYouMean(name, namesIn(kOpcodes))));
  }
  if (statement.opcode->opcode == Opcode::ted) statement.place.fail("no version of AGAL has 'ted'");

  text_.takeAny(kSeparators);
  while (!text_.atEnd() && !text_.at('<') && !text_.at(';')) {
    statement.operands.push_back(readOperand());
    text_.takeAny(kSeparators);
  }
  if (statement.opcode->has(samples)) readSampler(statement);
  text_.takeAny(" \t,;");
  if (!text_.atEnd()) failExpecting("a new line or '|' after the instruction");
  appendToken(output_.bytecode, tokenFor(statement, type_, options_));
}

void StrictReader::readBytes() {
  text_.take(kBytesDirective.size());
  for (text_.takeAny(kBlanks); !text_.atEnd(); text_.takeAny(kBlanks)) {
    const Cursor place = text_;
    const std::string_view digits = text_.takeAny("0123456789abcdefABCDEF", 2);
    if (digits.size() != 2) place.fail("a byte is two hexadecimal digits");
    std::from_chars(digits.data(), digits.data() + 2, output_.bytecode.emplace_back(), 16);
  }
}

WrittenOperand StrictReader::readOperand() {
  WrittenOperand operand;
  operand.place = text_;
  if (text_.at('-')) text_.fail("AGAL cannot negate an operand; use 'neg' or 'sub'");
  if (text_.rest().starts_with("vc[")) {
    readIndex(operand);
  } else {
    readRegister(operand);
    if (text_.at('[')) text_.fail("only 'vc' can be indexed, as in vc[va0.x+4]");
  }
  if (text_.skip('.')) operand.components = readComponents();
  return operand;
}

void StrictReader::readRegister(WrittenOperand& operand) {
  const Cursor place = text_;
  const std::string_view name = text_.takeWhile(isLetter);
  if (name.empty()) failExpecting("a register");
  operand.name = &registerNamed(name, place);
  operand.number = numberFrom(text_.takeAny(kDigits));
}

void StrictReader::readIndex(WrittenOperand& operand) {
  text_.take(3);
  const Cursor inside = text_;
  text_.takeAny(kBlanks);
  const Cursor indexPlace = text_;
  readRegister(operand);
  if (!operand.name->suits(ProgramType::vertex)) indexPlace.fail("the index must be a vertex register");
  WrittenIndex index{operand.name->type};
  operand.name = findNamed(kRegisterNames, "vc");

  if (!text_.skip('.')) failExpecting("the index's component, as in vc[va0.x]");
  const Cursor componentPlace = text_;
  const std::string component = readComponents();
  if (component.size() != 1) componentPlace.fail("an index has one component");
  index.component = static_cast<int>(kComponentLetters.find(component));

  text_.takeAny(kBlanks);
  if (text_.skip('+')) {
    text_.takeAny(kBlanks);
    const Cursor place = text_;
    const std::string_view digits = text_.takeAny(kDigits);
    if (digits.empty()) failExpecting("an offset from 0 to 255");
    index.offset = indexOffset(digits, place);
    text_.takeAny(kBlanks);
  }
  const std::string_view written = inside.rest().substr(0, inside.rest().size() - text_.rest().size());
  if (!text_.skip(']')) failExpecting("'+' and an offset, or ']'");
  if (written.find_first_of(kBlanks) != std::string_view::npos) {
    output_.warnings.push_back(inside.remark("Adobe's assembler does not accept spaces in an index"));
  }
  operand.index = index;
}

std::string StrictReader::readComponents() {
  const Cursor place = text_;
  const std::string_view written = text_.takeWhile(isWordCharacter);
  const bool colours = consistsOf(written, kColourLetters);
  if (written.empty() || written.size() > 4 || !(colours || consistsOf(written, kComponentLetters))) {
    place.fail(fmt::format("'.{}' is not one to four of x, y, z and w, or of r, g, b and a", written));
  }
  std::string components(written);
  if (colours) {
    for (char& letter : components) letter = kComponentLetters[kColourLetters.find(letter)];
    output_.warnings.push_back(
        place.remark(fmt::format("Adobe's assembler ignores '.{}'; write '.{}'", written, components)));
  }
  return components;
}

void StrictReader::readSampler(Statement& statement) {
  if (statement.operands.size() == 3) {
    const WrittenOperand& sampler = statement.operands.back();
    if (sampler.name->type != RegisterType::sampler)
      sampler.place.fail("the third operand must be a sampler");
    if (!sampler.components.empty()) sampler.place.fail("a sampler takes no swizzle");
  }
  if (text_.at('<')) {
    lastSamplerFields_ = readFlags();
  } else if (lastSamplerFields_ != 0) {
    output_.warnings.push_back(
        text_.remark("no <flags>, so the previous ones apply again, as in Adobe's assembler"));
  }
  statement.samplerFields = lastSamplerFields_;
}

std::uint64_t StrictReader::readFlags() {
  text_.skip('<');
  std::uint64_t fields = 0;
  for (text_.takeAny(kSeparators); !text_.skip('>'); text_.takeAny(kSeparators)) {
    const Cursor place = text_;
    const std::string_view word = text_.takeWhile(isFlagCharacter);
    if (word.empty()) failExpecting("a sampler flag or '>'");
    const SamplerFlag* flag = findNamed(kSamplerFlags, word);
    fields =
        flag != nullptr ? flag->appliedTo(fields) : (fields & ~field::kBias.mask()) | readBias(word, place);
  }
  return fields;
}

std::uint64_t StrictReader::readBias(std::string_view flag, const Cursor& place) {
  const std::optional<double> eighths = biasEighthsFrom(flag);
  if (!eighths) {
    place.fail(fmt::format("unknown sampler flag '{}'{}", flag, didYouMean(flag, namesIn(kSamplerFlags))));
  }
  if (!(*eighths > -129 && *eighths < 128)) {
    place.fail(fmt::format("the LOD bias {} is outside -16 to 15.875", flag));
  }
  return field::kBias.holding(static_cast<int>(*eighths));
}

void StrictReader::failExpecting(std::string_view what) const {
  if (text_.atEnd()) text_.fail(fmt::format("expected {}", what));
  const auto found = static_cast<unsigned char>(text_.rest().front());
  const bool printable = found >= ' ' && found <= '~';
  text_.fail(printable ? fmt::format("expected {}, not '{:c}'", what, found)
                       : fmt::format("expected {}, not the byte 0x{:02X}", what, found));
}

}  // namespace s3dref::agal
