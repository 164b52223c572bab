#pragma once

// Its macros break other code, so this folder stays out of unity builds.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>
#include <vector>

namespace s3dref {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

// Null for either of the values by which Windows tells of a failure.
inline Handle ownHandle(HANDLE handle) { return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

// The latest error, as the errno that means the same if there is one, so that messages read alike everywhere.
std::error_code lastWindowsError();
[[noreturn]] void throwWindowsError(const std::string& action);

// The program's own file for null.
std::filesystem::path fileOfModule(HMODULE module);

// One of Windows' own programs, wherever the PATH leads.
std::filesystem::path systemProgram(const char* name);

// A process that ends, with all that it started, when this object or our own process does.
class Job {
 public:
  // It inherits those handles alone. The first three become its standard streams, or are null.
  Job(const std::filesystem::path& program, std::wstring commandLine, std::vector<HANDLE> handles);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  HANDLE process() const { return process_.get(); }
  bool endsWithin(DWORD milliseconds) const {
    return WaitForSingleObject(process(), milliseconds) != WAIT_TIMEOUT;
  }

 private:
  Handle job_;
  Handle process_;
};

double processorSecondsOf(HANDLE process);

// Also tries the name with each extension that Windows can start. Empty if there is none.
std::filesystem::path findProgram(const std::filesystem::path& name);

}  // namespace s3dref
