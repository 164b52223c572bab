#include "agal_vm/machine_code/x86_writer.h"

#ifdef S3DREF_HAS_ASMJIT
#include <asmjit/x86.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

// Debian's archive has these two in an object that no shared library can link, as it reads `stderr` directly.
const char* asmjit::DebugUtils::errorAsString(Error /*err*/) noexcept { return ""; }
void asmjit::DebugUtils::assertionFailed(const char* /*file*/, int /*line*/, const char* /*msg*/) noexcept {
  std::abort();
}

namespace s3dref::agal {
namespace {

namespace x86 = asmjit::x86;

struct FirstAsmjitError final : asmjit::ErrorHandler {
  void handleError(asmjit::Error /*error*/, const char* /*message*/,
                   asmjit::BaseEmitter* /*origin*/) override {
    happened = true;
  }
  bool happened = false;
};

bool isSameInEveryLane(const Operation& value) {
  return value.primitive == Primitive::uniform || value.primitive == Primitive::literal;
}

// Writes one routine as a loop over the lanes. Each turn works on several vectors, so that a chain of
// operations does not wait for itself, and so a value is held in a group of registers. The first two
// registers take the values that are the same in every lane, just before their use.
class RoutineWriter {
 public:
  RoutineWriter(x86::Assembler& out, const std::vector<Operation>& operations, int lanes)
      : out_(out),
        operations_(operations),
        lanes_(lanes),
        lastUse_(operations.size(), kNone),
        groupOf_(operations.size(), kNone),
        homes_(operations.size()) {
    for (int i = static_cast<int>(operations.size()) - 1; i >= 0; --i) {
      if (operations[i].primitive == Primitive::slot)
        homes_[i] = {.slot = static_cast<int>(operations[i].detail)};
      for (const int operand : operations[i].operands) {
        if (operand != kNone && matters(i)) lastUse_[operand] = std::max(lastUse_[operand], i);
      }
    }
    const int registers = 2 * lanes - kScratch;
    vectors_ = registers / 4 >= std::max(kFewestGroups, mostValuesAtOnce()) ? 4 : 2;
    holders_.assign(registers / vectors_, kNone);
  }

  void write() {
    asmjit::FuncDetail function;
    function.init(asmjit::FuncSignatureT<void, void*, const void*, std::size_t, void*>(), out_.environment());
    asmjit::FuncFrame frame;
    frame.init(function);
    frame.setAvxEnabled();
    frame.setAvxCleanup();
    frame.setDirtyRegs(asmjit::RegGroup::kVec, 0xFFFF);
    const auto argument = [&](int i) { return x86::gpq(function.arg(i).regId()); };
    slots_ = argument(0);
    uniforms_ = argument(1);
    spills_ = argument(3);
    frame.finalize();

    out_.emitProlog(frame);
    out_.add(argument(2), slots_);
    const asmjit::Label loop = out_.newLabel();
    out_.bind(loop);
    for (int i = 0; i < std::ssize(operations_); ++i) {
      if (operations_[i].operands[0] != kNone && matters(i)) writeOperation(i);
    }
    out_.add(slots_, vectors_ * lanes_ * sizeof(float));
    out_.cmp(slots_, argument(2));
    out_.jb(loop);
    out_.emitEpilog(frame);
    for (const auto& [bits, label] : literals_) {
      out_.bind(label);
      out_.embedUInt32(bits);
    }
  }

 private:
  static constexpr int kNone = Operation::kNone;
  static constexpr int kScratch = 2;
  static constexpr int kFewestGroups = 7;

  // Where a value is in memory, if it is.
  struct Home {
    int slot = kNone;
    int spill = kNone;
  };

  bool matters(int i) const { return lastUse_[i] != kNone || operations_[i].primitive == Primitive::store; }

  int mostValuesAtOnce() const {
    std::vector<int> change(operations_.size() + 1);
    for (int i = 0; i < std::ssize(operations_); ++i) {
      if (isSameInEveryLane(operations_[i]) || lastUse_[i] == kNone) continue;
      ++change[i];
      --change[lastUse_[i]];
    }
    int live = 0;
    int most = 0;
    for (const int step : change) most = std::max(most, live += step);
    return most;
  }

  x86::Vec vector(int number) const {
    return lanes_ == 16 ? x86::Vec(x86::zmm(number)) : x86::Vec(x86::ymm(number));
  }
  x86::Vec inGroup(int group, int turn) const { return vector(kScratch + group * vectors_ + turn); }
  x86::Mem inMemory(Home home, int turn) const {
    const int vectorBytes = lanes_ * static_cast<int>(sizeof(float));
    return home.spill != kNone
               ? x86::ptr(spills_, (home.spill * vectors_ + turn) * vectorBytes)
               : x86::ptr(slots_, home.slot * static_cast<int>(sizeof(Slot)) + turn * vectorBytes);
  }

  void release(int value) {
    if (groupOf_[value] != kNone) holders_[std::exchange(groupOf_[value], kNone)] = kNone;
  }

  // The one whose next use is furthest, and so never an operand of the operation at hand.
  int valueToEvict(int now) const {
    constexpr int kFarthestLook = 48;
    std::uint32_t groups = (1U << holders_.size()) - 1;
    for (int i = now; i < std::min<int>(now + kFarthestLook, operations_.size()); ++i) {
      for (const int operand : operations_[i].operands) {
        if (operand != kNone && groupOf_[operand] != kNone && matters(i) && !std::has_single_bit(groups))
          groups &= ~(1U << groupOf_[operand]);
      }
    }
    return holders_[std::countr_zero(groups)];
  }

  void spill(int value, int now) {
    auto vacant = std::ranges::find_if(spilled_, [&](int other) { return lastUse_[other] < now; });
    if (vacant == spilled_.end()) vacant = spilled_.insert(vacant, value);
    *vacant = value;
    homes_[value].spill = static_cast<int>(vacant - spilled_.begin());
    if (spilled_.size() * vectors_ * lanes_ * sizeof(float) > sizeof(Spills))
      out_.reportError(asmjit::kErrorTooLarge);
    for (int turn = 0; turn < vectors_; ++turn)
      out_.vmovaps(inMemory(homes_[value], turn), inGroup(groupOf_[value], turn));
  }

  void place(int value, int now) {
    if (std::ranges::find(holders_, kNone) == holders_.end()) {
      const int evicted = valueToEvict(now);
      if (homes_[evicted].slot == kNone && homes_[evicted].spill == kNone) spill(evicted, now);
      release(evicted);
    }
    groupOf_[value] = static_cast<int>(std::ranges::find(holders_, kNone) - holders_.begin());
    holders_[groupOf_[value]] = value;
  }

  x86::Mem addressOf(const Operation& value) {
    if (value.primitive == Primitive::uniform)
      return x86::dword_ptr(uniforms_, static_cast<int>(4 * value.detail));
    auto known = std::ranges::find(literals_, value.detail, &Literal::first);
    if (known == literals_.end()) known = literals_.insert(known, {value.detail, out_.newLabel()});
    return x86::dword_ptr(known->second);
  }

  void writeOperation(int index) {
    const Operation& operation = operations_[index];
    std::array<int, 3> registers{};  // of the first turn; kNone for a second operand that stays in memory
    std::array<int, 3> strides{};
    for (int k = 0, scratch = 0; k < 3 && operation.operands[k] != kNone; ++k) {
      const int value = operation.operands[k];
      if (isSameInEveryLane(operations_[value])) {
        registers[k] = scratch++;
        out_.emit(x86::Inst::kIdVbroadcastss, vector(registers[k]), addressOf(operations_[value]));
        continue;
      }
      if (groupOf_[value] == kNone && k == 1 && lastUse_[value] == index) {
        registers[k] = kNone;
        continue;
      }
      if (groupOf_[value] == kNone) {
        place(value, index);
        for (int turn = 0; turn < vectors_; ++turn)
          out_.vmovaps(inGroup(groupOf_[value], turn), inMemory(homes_[value], turn));
      }
      registers[k] = static_cast<int>(inGroup(groupOf_[value], 0).id());
      strides[k] = 1;
    }
    for (const int value : operation.operands) {
      if (value != kNone && lastUse_[value] == index) release(value);
    }
    const auto operand = [&](int k, int turn) { return vector(registers[k] + turn * strides[k]); };
    if (operation.primitive == Primitive::store) {
      const Home home = homes_[operation.operands[0]] = {.slot = static_cast<int>(operation.detail)};
      for (int turn = 0; turn < vectors_; ++turn) out_.vmovaps(inMemory(home, turn), operand(0, turn));
      return;
    }
    place(index, index);
    for (int turn = 0; turn < vectors_; ++turn) {
      const asmjit::Operand second = registers[1] == kNone
                                         ? asmjit::Operand(inMemory(homes_[operation.operands[1]], turn))
                                         : operand(1, turn);
      writePrimitive(index, turn, operand(0, turn), second, operand(2, turn));
    }
  }

  // The same instructions as vector_lanes.h comes to.
  void writePrimitive(int index, int turn, const x86::Vec& a, const asmjit::Operand& b, const x86::Vec& c) {
    namespace Inst = x86::Inst;
    const Operation& operation = operations_[index];
    const x86::Vec to = inGroup(groupOf_[index], turn);
    const x86::KReg mask = x86::k(1 + turn);
    const auto binary = [&](asmjit::InstId instruction) { out_.emit(instruction, to, a, b); };
    const auto compare = [&](x86::VCmpImm relation) {
      if (lanes_ == 8) return void(out_.emit(Inst::kIdVcmpps, to, a, b, asmjit::Imm(relation)));
      out_.emit(Inst::kIdVcmpps, mask, a, b, asmjit::Imm(relation));
      out_.emit(Inst::kIdVpmovm2d, to, mask);
      inMask_[turn] = index;
    };
    constexpr int kDownwards = 9;  // and with no exception
    switch (operation.primitive) {
      case Primitive::add: return binary(Inst::kIdVaddps);
      case Primitive::subtract: return binary(Inst::kIdVsubps);
      case Primitive::multiply: return binary(Inst::kIdVmulps);
      case Primitive::divide: return binary(Inst::kIdVdivps);
      case Primitive::lesser: return binary(Inst::kIdVminps);
      case Primitive::greater: return binary(Inst::kIdVmaxps);
      case Primitive::bitAnd: return binary(Inst::kIdVandps);
      case Primitive::bitAndNot: return binary(Inst::kIdVandnps);
      case Primitive::bitOr: return binary(Inst::kIdVorps);
      case Primitive::bitXor: return binary(Inst::kIdVxorps);
      case Primitive::less: return compare(x86::VCmpImm::kLT_OQ);
      case Primitive::lessEqual: return compare(x86::VCmpImm::kLE_OQ);
      case Primitive::equal: return compare(x86::VCmpImm::kEQ_OQ);
      case Primitive::unordered: return compare(x86::VCmpImm::kUNORD_Q);
      case Primitive::squareRoot: return void(out_.emit(Inst::kIdVsqrtps, to, a));
      case Primitive::roundDown:
        return void(out_.emit(lanes_ == 8 ? Inst::kIdVroundps : Inst::kIdVrndscaleps, to, a,
                              asmjit::Imm(kDownwards)));
      case Primitive::choose:
        if (lanes_ == 8) return void(out_.emit(Inst::kIdVblendvps, to, c, b, a));
        if (std::exchange(inMask_[turn], operation.operands[0]) != operation.operands[0])
          out_.emit(Inst::kIdVpmovd2m, mask, a);
        return void(out_.k(mask).emit(Inst::kIdVblendmps, to, c, b));
      case Primitive::store:
      case Primitive::slot:
      case Primitive::uniform:
      case Primitive::literal: break;
    }
  }

  using Literal = std::pair<std::uint32_t, asmjit::Label>;

  x86::Assembler& out_;
  const std::vector<Operation>& operations_;
  int lanes_;
  int vectors_ = 2;  // in each turn of the loop
  x86::Gpq slots_;
  x86::Gpq uniforms_;
  x86::Gpq spills_;
  std::vector<int> lastUse_;  // by value
  std::vector<int> groupOf_;
  std::vector<Home> homes_;
  std::vector<int> holders_;                                  // by group
  std::vector<int> spilled_;                                  // by place among the Spills
  std::array<int, 4> inMask_ = {kNone, kNone, kNone, kNone};  // by turn: what AVX-512's mask register holds
  std::vector<Literal> literals_;
};

}  // namespace

WrittenRoutines writeX86(std::span<const Routine> routines, int lanes) {
  namespace memory = asmjit::VirtMem;
  asmjit::CodeHolder code;
  FirstAsmjitError error;
  if (routines.empty() || code.init(asmjit::Environment::host()) != asmjit::kErrorOk) return {};
  code.setErrorHandler(&error);
  x86::Assembler out(&code);
  std::vector<std::size_t> offsets;
  for (const Routine& routine : routines) {
    out.align(asmjit::AlignMode::kCode, 32);
    offsets.push_back(out.offset());
    RoutineWriter(out, routine.operations, lanes).write();
  }

  // The pages are never writable and executable at once.
  const std::size_t size = out.offset();
  void* pages = nullptr;
  if (error.happened || memory::alloc(&pages, size, memory::MemoryFlags::kAccessRW) != asmjit::kErrorOk)
    return {};
  WrittenRoutines written{{pages, [size](void* start) { memory::release(start, size); }}, {}};
  std::copy_n(out.bufferData(), size, static_cast<std::uint8_t*>(pages));
  if (memory::protect(pages, size, memory::MemoryFlags::kAccessRX) != asmjit::kErrorOk) return {};
  for (const std::size_t offset : offsets)
    written.entries.push_back(reinterpret_cast<MachineRoutine>(static_cast<std::uint8_t*>(pages) + offset));
  return written;
}

}  // namespace s3dref::agal

#else

s3dref::agal::WrittenRoutines s3dref::agal::writeX86(std::span<const Routine> /*routines*/, int /*lanes*/) {
  return {};
}

#endif
