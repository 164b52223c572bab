#pragma once

#include <array>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "agal_vm/program.h"
#include "conform/random/random_program.h"

namespace s3dref::conform {

// Writes random AGAL text for one program, and tracks what it has written so that all of it is valid.
class RandomCode {
 public:
  // The inputs are attributes or varyings.
  RandomCode(Dice& dice, const ProgramPlan& plan, ProgramType type, int firstInput, int inputCount);

  void emit(std::string_view opcode, std::initializer_list<std::string> operands);
  // About `count` instructions of any kind that this program may hold.
  void addInstructions(int count);
  // Returns the temporary that gets the texel.
  std::string addTextureRead(const SamplerUse& sampler);
  // Returns a temporary that depends on the latest results, so that few of them are dead.
  std::string addSummary();

  std::string input(int index);
  std::string constant(int number) const;
  std::string freeConstant();
  std::string variable();  // a swizzled input or temporary
  std::string scalar();    // the same, with one component in all lanes
  std::string wholeTemporary();

  const std::vector<std::string>& lines() const { return lines_; }
  const std::set<int>& inputsRead() const { return inputsRead_; }

 private:
  enum class Lanes : std::uint8_t { any, alike };

  std::string variable(Lanes lanes);
  std::string swizzle(int writtenMask, Lanes lanes);
  std::string temporary(int number) const;
  std::string destination(int mask);
  std::string indirect();
  std::string operand();
  std::string magnitude();
  std::string matrix(int rows);
  int anyMask();

  void addInstruction();
  void addUnary();
  void addBinary();
  void addMultiplyAdd();
  void addMatrixProduct();
  void addIndirectRead();
  void addDiscard();
  void addConditional();

  Dice& dice_;
  const ProgramPlan& plan_;
  bool vertex_;
  int firstInput_;
  int inputCount_;
  int temporaryCount_;
  int nesting_ = 0;
  std::array<int, agal::kMaxTemporaries> writtenMasks_{};
  std::vector<int> recentWrites_;  // temporaries, the latest last
  std::set<int> inputsRead_;
  std::vector<std::string> lines_;
};

}  // namespace s3dref::conform
