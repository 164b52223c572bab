#include "base/os/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <sstream>
#include <string>
#include <system_error>

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace s3dref {
namespace {

// A short run spends a third of its time on page faults. This asks glibc to reuse freed memory, and Linux for
// huge pages. It is only advice, so failures are ignored, and other systems do without.
void tuneHeap() {
#ifdef __GLIBC__
  constexpr int kMebibyte = 1 << 20;
  constexpr int kHugePage = 2 * kMebibyte;
  constexpr int kAdvisedBytes = 128 * kMebibyte;
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 2 * kAdvisedBytes);

  // Advice needs a mapping, so the heap grows once, by address space alone.
  char* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, kAdvisedBytes);
  void* volatile block = std::malloc(kMebibyte);
  std::free(block);
  mallopt(M_TOP_PAD, kMebibyte);
  char* const end = static_cast<char*>(sbrk(0));

  // The first pages stay small, or a tiny scene would wait for a huge one to be cleared.
  char* const first = start + 2 * kHugePage - reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (first < end) madvise(first, end - first, MADV_HUGEPAGE);
#endif
}

// Otherwise a file that we write could get the number of a closed stream, and another thread's messages in
// it. Writing to such a stream still fails.
void reserveStandardStreams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

}  // namespace

void prepareProcess() {
  reserveStandardStreams();
  tuneHeap();
  std::signal(SIGXFSZ, SIG_IGN);
}

std::vector<std::string> programArguments(int count, char** words) { return {words + 1, words + count}; }

void shareHeapAmongThreads() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

std::FILE* takeStandardOutput() {
  std::FILE* taken = fdopen(dup(STDOUT_FILENO), "w");
  if (taken == nullptr || dup2(STDERR_FILENO, STDOUT_FILENO) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  return taken;
}

bool hasTerminal() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

std::filesystem::path runningProgram() {
#ifdef __APPLE__
  std::uint32_t size = PATH_MAX;
  std::string name(size, 0);
  _NSGetExecutablePath(name.data(), &size);
  return std::filesystem::canonical(name.c_str());
#else
  return std::filesystem::read_symlink("/proc/self/exe");
#endif
}

double processorSeconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

std::int64_t peakMemoryKilobytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  usage.ru_maxrss /= 1024;
#endif
  return usage.ru_maxrss;
}

bool isOnPath(std::string_view program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "/bin:/usr/bin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

bool canLoadLibrary(const char* name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != nullptr; }

}  // namespace s3dref
