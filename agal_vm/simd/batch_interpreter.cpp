#include "agal_vm/simd/batch_interpreter.h"

#include <utility>

#include "agal_vm/batch/step_arithmetic.h"

S3DREF_BEGIN_LANE_CODE(s3dref::agal)
namespace {

using Kernel = void (*)(const Step&, const Batch&);

template <bool kUniform>
struct Operand {
  S3DREF_INLINE Operand(const Batch& batch, int slot) : lanes(batch.slots[slot].data()) {}
  S3DREF_INLINE Floats at(std::size_t lane) const { return Floats::load(lanes + lane); }
  const float* lanes;
};

template <>
struct Operand<true> {
  S3DREF_INLINE Operand(const Batch& batch, int uniform) : value(batch.uniforms[uniform]) {}
  S3DREF_INLINE Floats at(std::size_t /*lane*/) const { return value; }
  Floats value;
};

template <Opcode kOpcode, std::size_t kCount>
S3DREF_INLINE Floats compute(const std::array<Floats, kCount>& x) {
  if constexpr (kOpcode == Opcode::ddx) {
    return rightLessLeft(x[0]);
  } else if constexpr (kOpcode == Opcode::ddy) {
    return bottomLessTop(x[0]);
  } else {
    return resultOfStep(kOpcode, x);
  }
}

// Cheap operations would otherwise spend as long on the loop as on the work.
constexpr int vectorsPerTurn(Opcode opcode) {
  const bool costly = opcode == Opcode::log || opcode == Opcode::exp || opcode == Opcode::sin ||
                      opcode == Opcode::cos || opcode == Opcode::div || opcode == Opcode::rcp ||
                      opcode == Opcode::sqt || opcode == Opcode::rsq;
  return costly || HWY_TARGET == HWY_EMU128 ? 1 : 4;
}

template <Opcode kOpcode, class... Operands>
S3DREF_INLINE void overLanes(float* result, std::size_t laneCount, Operands... operands) {
  constexpr int kVectors = vectorsPerTurn(kOpcode);
  for (std::size_t first = 0; first < laneCount; first += kVectors * kLanes) {
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i) {
      const std::size_t lane = first + i * kLanes;
      compute<kOpcode, sizeof...(operands)>({operands.at(lane)...}).store(result + lane);
    }
  }
}

template <Opcode kOpcode, unsigned kUniformOperands, std::size_t... kIndices>
void laneKernel(const Step& step, const Batch& batch) {
  overLanes<kOpcode>(batch.slots[step.results[0]].data(), batch.laneCount,
                     Operand<(kUniformOperands >> kIndices & 1) != 0>(batch, step.operands[kIndices])...);
}

void indirectKernel(const Step& step, const Batch& batch) {
  static constexpr Vec4 kZeros{};
  const Vec4* constants = batch.constants.data();
  const int count = static_cast<int>(batch.constants.size());
  for (int first = 0; first < batch.laneCount; first += kLanes) {
    std::array<std::int32_t, kLanes> numbers;
    indirectRegister(Floats::load(&batch.slots[step.operands[0]][first]), step.detail, count)
        .store(numbers.data());
    const auto value = loadComponents<float>(
        [&](int lane) { return numbers[lane] < count ? &constants[numbers[lane]] : &kZeros; });
    for (int c = 0; c < 4; ++c) value[c].store(&batch.slots[step.results[c]][first]);
  }
}

enum class Agreement { allFalse, allTrue, mixed };

// Of a test, which is 0 or 1 in each lane.
Agreement agreementOn(const Slot& test, std::size_t laneCount) {
  Words any = 0;
  Words all = ~0U;
  for (std::size_t lane = 0; lane < laneCount; lane += kLanes) {
    any = any | Words::load(&test[lane]);
    all = all & Words::load(&test[lane]);
  }
  if (!anyOf(!(any == 0))) return Agreement::allFalse;
  return anyOf(all == 0) ? Agreement::mixed : Agreement::allTrue;
}

void sampleStep(const BatchProgram& program, const Step& step, const Batch& batch) {
  const auto slot = [&](int number) { return batch.slots[number].data(); };
  batch.textures->sample(
      program.samplers[step.detail], {slot(step.operands[0]), slot(step.operands[1]), slot(step.operands[2])},
      {slot(step.results[0]), slot(step.results[1]), slot(step.results[2]), slot(step.results[3])},
      batch.laneCount);
}

// The forms in which the graph gives an opcode to laneKernel.
struct KernelForms {
  std::size_t operandCount = 0;
  std::array<unsigned, 4> uniformOperands = {};  // the first three operands tell these patterns apart
};

constexpr KernelForms kernelFormsOf(Opcode opcode) {
  if (opcode == kMultiplyAdd || opcode == kSelect) return {3, {0b000, 0b010, 0b100, 0b110}};
  switch (opcode) {
    case Opcode::mov: return {1, {0b0, 0b1}};
    case Opcode::add:
    case Opcode::mul: return {2, {0b00, 0b10}};
    case Opcode::dp3: return {6, {0, 0b101010}};
    case Opcode::dp4: return {8, {0, 0b10101010}};
    // clang-format off
    case Opcode::rcp: case Opcode::frc: case Opcode::sqt: case Opcode::rsq: case Opcode::log:
    case Opcode::exp: case Opcode::sin: case Opcode::cos: case Opcode::abs: case Opcode::neg:
    case Opcode::sat: case Opcode::ddx: case Opcode::ddy: return {1};
    case Opcode::sub: case Opcode::div: case Opcode::min: case Opcode::max: case Opcode::sge:
    case Opcode::slt: case Opcode::seq: case Opcode::sne: return {2, {0b00, 0b01, 0b10}};
    case Opcode::pow: case Opcode::nrm: case Opcode::crs: case Opcode::m33: case Opcode::m34:
    case Opcode::m44: case Opcode::ife: case Opcode::ine: case Opcode::ifg: case Opcode::ifl:
    case Opcode::els: case Opcode::eif: case Opcode::kil: case Opcode::tex: case Opcode::tld:
    case Opcode::ted: case Opcode::sgn: break;
      // clang-format on
  }
  return {};
}

void missingKernel(const Step& step, const Batch& /*batch*/) { unexpectedOpcode(step.opcode); }

class KernelTable {
 public:
  constexpr KernelTable();

  Kernel operator[](const Step& step) const { return kernels_[indexOf(step.opcode, step.uniformOperands)]; }

 private:
  static constexpr std::size_t indexOf(Opcode opcode, unsigned uniformOperands) {
    return static_cast<std::size_t>(opcode) * 8 + uniformOperands % 8;
  }

  template <Opcode kOpcode, int kForm, std::size_t... kIndices>
  constexpr void insert(std::index_sequence<kIndices...> /*operands*/) {
    constexpr unsigned kPattern = kernelFormsOf(kOpcode).uniformOperands[kForm];
    if constexpr (sizeof...(kIndices) > 0)
      kernels_[indexOf(kOpcode, kPattern)] = laneKernel<kOpcode, kPattern, kIndices...>;
    if constexpr (kForm > 0) insert<kOpcode, kForm - 1>(std::index_sequence<kIndices...>());
  }
  template <std::size_t... kCodes>
  constexpr void insertAll(std::index_sequence<kCodes...> /*opcodes*/) {
    (insert<Opcode{kCodes}, 3>(std::make_index_sequence<kernelFormsOf(Opcode{kCodes}).operandCount>()), ...);
  }

  std::array<Kernel, static_cast<std::size_t>(kEnterBlock) * 8> kernels_{};
};

constexpr KernelTable::KernelTable() {
  kernels_.fill(missingKernel);
  insertAll(std::make_index_sequence<static_cast<std::size_t>(kIndirect)>());
  kernels_[indexOf(kIndirect, 0)] = indirectKernel;
}

constexpr KernelTable kKernels;

// Runs the selects that end a conditional, and gives the last. Where all lanes took one branch they are
// copies, and mostly onto themselves.
const Step* runSelects(const Step* step, const Step* end, const Batch& batch) {
  const int test = step->operands[0];
  const Agreement agreement = agreementOn(batch.slots[test], batch.laneCount);
  const int taken = agreement == Agreement::allTrue ? 1 : 2;
  for (; step != end && step->opcode == kSelect && step->operands[0] == test; ++step) {
    const auto uniform = static_cast<std::uint8_t>(step->uniformOperands >> taken & 1);
    if (agreement == Agreement::mixed) {
      kKernels[*step](*step, batch);
    } else if (uniform != 0 || step->operands[taken] != step->results[0]) {
      const Step copy = {Opcode::mov, uniform, 0, {step->operands[taken]}, step->results};
      kKernels[copy](copy, batch);
    }
    if (step->results[0] == test) return step;
  }
  return step - 1;
}

}  // namespace

void runBatch(const BatchProgram& program, MachineCode& code, const Batch& batch) {
  const MachineCode::Entry* entries = kIsX86 && kLanes >= 8 ? code.entriesFor(program, kLanes) : nullptr;
  const Step* end = program.steps.data() + program.steps.size();
  for (const Step* step = program.steps.data(); step != end; ++step) {
    const MachineCode::Entry entry =
        entries != nullptr ? entries[step - program.steps.data()] : MachineCode::Entry();
    if (entry.routine != nullptr) {
      Spills spills;
      entry.routine(batch.slots, batch.uniforms, sizeof(float) * batch.laneCount, &spills);
      step += entry.stepCount - 1;
    } else if (step->opcode == kEnterBlock) {
      if (agreementOn(batch.slots[step->operands[0]], batch.laneCount) == Agreement::allFalse)
        step += step->detail;
    } else if (step->opcode == kSelect) {
      step = runSelects(step, end, batch);
    } else if (step->opcode == Opcode::tex) {
      sampleStep(program, *step, batch);
    } else {
      kKernels[*step](*step, batch);
    }
  }
}

S3DREF_END_LANE_CODE
