#pragma once

#include <chrono>
#include <cstddef>

#include "harness/run/result.h"

namespace s3dref::cli {

// Tells standard error how far a suite has come: a bar on a terminal, and a line for each case elsewhere.
class Progress {
 public:
  Progress();

  void operator()(const harness::CaseResult& result, std::size_t done, std::size_t total);

 private:
  bool onTerminal_;
  std::size_t failures_ = 0;
  std::chrono::steady_clock::time_point lastDrawn_;
};

}  // namespace s3dref::cli
