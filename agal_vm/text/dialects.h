#pragma once

#include "agal_vm/text/statement.h"

// The two readers of AGAL text. Each is given the lines in turn, without their comments.
namespace s3dref::agal {

// Parses, so that every character means something or is an error.
class StrictReader {
 public:
  StrictReader(ProgramType type, const AgalOptions& options, AgalAssembly& output)
      : type_(type), options_(options), output_(output) {}

  void readLine(Cursor line);

 private:
  void readInstruction();
  void readBytes();
  WrittenOperand readOperand();
  void readRegister(WrittenOperand& operand);
  void readIndex(WrittenOperand& operand);
  std::string readComponents();
  void readSampler(Statement& statement);
  std::uint64_t readFlags();
  std::uint64_t readBias(std::string_view flag, const Cursor& place);
  [[noreturn]] void failExpecting(std::string_view what) const;

  ProgramType type_;
  AgalOptions options_;
  AgalAssembly& output_;
  Cursor text_;
  std::uint64_t lastSamplerFields_ = 0;
};

// Picks out whatever looks like an operand and passes over the rest, as AGALMiniAssembler does.
class AdobeReader {
 public:
  AdobeReader(ProgramType type, const AgalOptions& options, AgalAssembly& output)
      : type_(type), options_(options), output_(output) {}

  void readLine(Cursor line);

 private:
  ProgramType type_;
  AgalOptions options_;
  AgalAssembly& output_;
  std::uint64_t lastSamplerFields_ = 0;
};

}  // namespace s3dref::agal
