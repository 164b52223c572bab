#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace s3dref::bench {

struct ProcessResult {
  std::string output;
  double milliseconds = 0;
  double cpuMilliseconds = 0;
  double peakMegabytes = 0;
};

// Runs a program, with no shell, and with NAME=VALUE settings added to its environment. Its output passes
// through files in `folder`. Throws, with what it said, unless it succeeds.
ProcessResult runProcess(std::vector<std::string> command, std::vector<std::string> environment,
                         const std::filesystem::path& folder);

}  // namespace s3dref::bench
