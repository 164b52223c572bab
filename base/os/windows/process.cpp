#include "base/os/process.h"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <cstdlib>

#include "base/os/windows/win32.h"

// After windows.h, which they need.
#include <psapi.h>
#include <shellapi.h>

namespace s3dref {

// Text is UTF-8 with bare line feeds, as on other systems.
void prepareProcess() {
  for (const int stream : {0, 1, 2}) _setmode(stream, _O_BINARY);
  static const UINT usersCodePage = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8))
    std::atexit([] {
      std::fflush(nullptr);
      SetConsoleOutputCP(usersCodePage);
    });
}

// Windows' threads always do.
void shareHeapAmongThreads() {}

// main's own are in the user's code page, which lacks most letters.
std::vector<std::string> programArguments(int /*count*/, char** /*words*/) {
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(CommandLineToArgvW(GetCommandLineW(), &count),
                                                              LocalFree);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) {
    const auto convert = [&](char* text, int size) {
      return WideCharToMultiByte(CP_UTF8, 0, words.get()[i], -1, text, size, nullptr, nullptr);
    };
    std::vector<char> text(convert(nullptr, 0));
    convert(text.data(), static_cast<int>(text.size()));
    arguments.emplace_back(text.data());
  }
  return arguments;
}

std::FILE* takeStandardOutput() {
  std::FILE* taken = _fdopen(_dup(1), "wb");
  if (taken == nullptr || _dup2(2, 1) < 0)
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  return taken;
}

bool hasTerminal() {
  const HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

std::filesystem::path runningProgram() { return fileOfModule(nullptr); }

double processorSeconds() { return processorSecondsOf(GetCurrentProcess()); }

std::int64_t peakMemoryKilobytes() {
  PROCESS_MEMORY_COUNTERS memory{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &memory, sizeof memory);
  return static_cast<std::int64_t>(memory.PeakWorkingSetSize / 1024);
}

bool isOnPath(std::string_view program) { return !findProgram(program).empty(); }

bool canLoadLibrary(const char* name) { return LoadLibraryA(name) != nullptr; }

}  // namespace s3dref
