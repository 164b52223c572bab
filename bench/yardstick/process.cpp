#include "bench/yardstick/process.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "base/os/files.h"

namespace s3dref::bench {
namespace {

double millisecondsIn(timeval time) {
  return 1e3 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_usec);
}

}  // namespace

ProcessResult runProcess(std::vector<std::string> command, std::vector<std::string> environment,
                         const std::filesystem::path& folder) {
  const std::filesystem::path output = folder / "output.txt";
  const std::filesystem::path messages = folder / "messages.txt";
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  std::fflush(nullptr);

  // Not posix_spawn, whose child inherits this process's peak memory.
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    for (std::string& setting : environment) putenv(setting.data());
    if (std::freopen(output.c_str(), "w", stdout) != nullptr &&
        std::freopen(messages.c_str(), "w", stderr) != nullptr) {
      execv(arguments[0], arguments.data());
    }
    _exit(127);
  }
  int status = -1;
  rusage usage{};
  if (child > 0) wait4(child, &status, 0, &usage);
  const std::chrono::duration<double, std::milli> elapsed = std::chrono::steady_clock::now() - start;

  if (status != 0) {
    throw std::runtime_error(fmt::format("this failed: {} {}\n{}", fmt::join(environment, " "),
                                         fmt::join(command, " "), readTextFile(messages)));
  }
  return {readTextFile(output), elapsed.count(),
          millisecondsIn(usage.ru_utime) + millisecondsIn(usage.ru_stime),
          static_cast<double>(usage.ru_maxrss) * 1024 / 1e6};
}

}  // namespace s3dref::bench
