#include "agal_vm/machine_code/machine_code.h"

#include <cstdlib>
#include <string_view>

namespace s3dref::agal {

std::atomic<int>& batchesBeforeCompiling() {
  static std::atomic<int> batches = [] {
    const char* choice = std::getenv("S3DREF_COMPILE_SHADERS");
    return choice != nullptr && choice == std::string_view("0") ? -1 : 48;
  }();
  return batches;
}

// Other threads go on interpreting meanwhile.
const MachineCode::Entry* MachineCode::count(const BatchProgram& program, int lanes) {
  constexpr std::size_t kFewestSteps = 8;  // a shorter program gains less than the system's calls cost
  State expected = State::counting;
  const int wait = batchesBeforeCompiling();
  if (state_ != expected || wait < 0 || (wait > 0 && program.steps.size() < kFewestSteps) ||
      batches_++ < wait || !state_.compare_exchange_strong(expected, State::interpreted)) {
    return nullptr;
  }
  const std::vector<Routine> routines = routinesOf(program);
  WrittenRoutines written = writeX86(routines, lanes);
  if (written.entries.empty()) return nullptr;
  memory_ = std::move(written.memory);
  entries_.resize(program.steps.size());
  for (std::size_t i = 0; i < routines.size(); ++i)
    entries_[routines[i].firstStep] = {written.entries[i], routines[i].stepCount};
  state_ = State::compiled;
  return entries_.data();
}

}  // namespace s3dref::agal
