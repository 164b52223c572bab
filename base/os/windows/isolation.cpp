#include "base/os/isolation.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <cwchar>
#include <new>

#include "base/os/windows/win32.h"

// Windows has no fork. So the file that holds this code is started afresh, by rundll32 if it is a DLL, and
// finds its order in shared memory, with the input and then the output after it.
extern "C" IMAGE_DOS_HEADER __ImageBase;

namespace s3dref {
namespace {

constexpr std::wstring_view kIsolationMark = L" --isolated-work=";

struct Order {
  std::uintptr_t workInModule;
  std::size_t inputSize;
  std::size_t outputSize;
  bool wasTaken;

  std::span<std::uint8_t> input() { return {reinterpret_cast<std::uint8_t*>(this + 1), inputSize}; }
  std::span<std::uint8_t> output() { return {input().data() + inputSize, outputSize}; }
};

std::uintptr_t startOfModule() { return reinterpret_cast<std::uintptr_t>(&__ImageBase); }

bool isInProgramFile() {
  return startOfModule() == reinterpret_cast<std::uintptr_t>(GetModuleHandleW(nullptr));
}

void leaveChild(int /*signal*/) { TerminateProcess(GetCurrentProcess(), 0); }

// The child must end in silence: no dialog, no debugger and no report.
void silenceChild() {
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
  _set_error_mode(_OUT_TO_STDERR);
  std::signal(SIGABRT, leaveChild);
  SetUnhandledExceptionFilter([](EXCEPTION_POINTERS*) -> LONG { return EXCEPTION_EXECUTE_HANDLER; });
}

void takeOrderIfAny() {
  const std::wstring_view line = GetCommandLineW();
  const std::size_t mark = line.rfind(kIsolationMark);
  if (mark == std::wstring_view::npos) return;
  const auto memory =
      reinterpret_cast<HANDLE>(std::wcstoull(&line[mark + kIsolationMark.size()], nullptr, 10));
  auto* order = static_cast<Order*>(MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, 0));
  if (order == nullptr) return;
  silenceChild();
  order->wasTaken = true;
  try {
    reinterpret_cast<IsolatedWork>(startOfModule() + order->workInModule)(order->input(), order->output());
  } catch (...) {
    leaveChild(0);
  }
  leaveChild(0);
}

// Before the host program's own constructors and its main.
[[gnu::constructor(101)]] void takeOrderInProgram() {
  if (isInProgramFile()) takeOrderIfAny();
}

Job startChild(HANDLE memory) {
  std::filesystem::path program = fileOfModule(reinterpret_cast<HMODULE>(&__ImageBase));
  std::wstring line = L'"' + program.native() + L'"';
  if (!isInProgramFile()) {
    program = systemProgram("rundll32.exe");
    line = L"rundll32.exe " + line + L",s3dref_take_isolated_work";
  }
  line.append(kIsolationMark).append(std::to_wstring(reinterpret_cast<std::uintptr_t>(memory)));
  return {program, line, {nullptr, nullptr, nullptr, memory}};
}

}  // namespace

std::vector<std::uint8_t> runIsolated(IsolatedWork work, std::span<const std::uint8_t> input,
                                      std::size_t outputSize, std::chrono::seconds limit) {
  const std::size_t size = sizeof(Order) + input.size() + outputSize;
  const Handle memory(
      CreateFileMappingW(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, size >> 32, size, nullptr));
  const std::unique_ptr<Order, decltype(&UnmapViewOfFile)> order(
      static_cast<Order*>(MapViewOfFile(memory.get(), FILE_MAP_WRITE, 0, 0, 0)), UnmapViewOfFile);
  if (!order) throw std::bad_alloc();
  *order = {reinterpret_cast<std::uintptr_t>(work) - startOfModule(), input.size(), outputSize, false};
  std::ranges::copy(input, order->input().begin());
  const std::span<std::uint8_t> output = order->output();  // now, as the child may spoil the sizes
  {
    // Processor time, so that a busy machine does not change the outcome; but a child may also be stuck
    // waiting.
    const auto deadline = std::chrono::steady_clock::now() + 20 * limit;
    const Job child = startChild(memory.get());
    // Counted from here, since Wine 8 gives the caller's own time.
    const double mostSeconds = processorSecondsOf(child.process()) + static_cast<double>(limit.count());
    while (!child.endsWithin(50) && processorSecondsOf(child.process()) < mostSeconds &&
           std::chrono::steady_clock::now() < deadline) {
    }
  }
  if (!order->wasTaken)
    throw std::system_error(std::make_error_code(std::errc::no_child_process),
                            "cannot start a decoding process");
  return {output.begin(), output.end()};
}

}  // namespace s3dref

// For rundll32.
extern "C" [[gnu::dllexport]] void s3dref_take_isolated_work(HWND, HINSTANCE, char*, int) {
  s3dref::takeOrderIfAny();
}
