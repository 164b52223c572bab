#include "base/os/isolation.h"

#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <memory>
#include <system_error>

namespace s3dref {
namespace {

[[noreturn]] void leaveChild(int /*signal*/) { _exit(0); }

// The child must end in silence: no message, no core file, and none of the host's signal handlers.
// It must not outlive its parent.
void prepareChild(pid_t parent, std::chrono::seconds limit) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
  if (getppid() != parent) leaveChild(0);
  close(STDOUT_FILENO);
  close(STDERR_FILENO);
  sigset_t blocked;
  sigfillset(&blocked);
  for (const int number : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) {
    std::signal(number, leaveChild);
    sigdelset(&blocked, number);
  }
  std::signal(SIGPROF, SIG_DFL);  // ends the process even where ThreadSanitizer would put a handler off
  sigdelset(&blocked, SIGPROF);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);

  // Processor time, so that a busy machine does not change the outcome.
  itimerval timer{};
  timer.it_value.tv_sec = limit.count();
  setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

std::vector<std::uint8_t> runIsolated(IsolatedWork work, std::span<const std::uint8_t> input,
                                      std::size_t outputSize, std::chrono::seconds limit) {
  void* memory = mmap(nullptr, outputSize, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();  // NOLINT(performance-no-int-to-ptr)
  const std::shared_ptr<void> owner(memory, [=](void* start) { munmap(start, outputSize); });
  const std::span output(static_cast<std::uint8_t*>(memory), outputSize);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "cannot start a decoding process");
  if (child == 0) {
    prepareChild(parent, limit);
    try {
      work(input, output);
    } catch (...) {  // must not unwind into the copy of the host program
      leaveChild(0);
    }
    leaveChild(0);
  }
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  return {output.begin(), output.end()};
}

}  // namespace s3dref
