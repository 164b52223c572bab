#pragma once

#include <atomic>

#include "agal_vm/machine_code/x86_writer.h"

namespace s3dref::agal {

// A program is compiled once it has run so many batches, which take about as long as compiling does. Tests
// change it. Below 0 means never, which is what S3DREF_COMPILE_SHADERS=0 in the environment asks for.
std::atomic<int>& batchesBeforeCompiling();

// A program's runs of plain arithmetic as machine code, which keeps their values in registers.
class MachineCode {
 public:
  struct Entry {
    MachineRoutine routine = nullptr;  // for the steps that start here, if there is one
    int stepCount = 0;
  };

  // Counts a batch, and gives an entry for each step, or null. Any number of threads may call it, all with
  // the same arguments.
  const Entry* entriesFor(const BatchProgram& program, int lanes) {
    return state_.load(std::memory_order_acquire) == State::compiled ? entries_.data()
                                                                     : count(program, lanes);
  }

 private:
  enum class State { counting, interpreted, compiled };

  const Entry* count(const BatchProgram& program, int lanes);

  std::atomic<State> state_ = State::counting;
  std::atomic<int> batches_ = 0;
  std::vector<Entry> entries_;
  std::shared_ptr<void> memory_;
};

}  // namespace s3dref::agal
