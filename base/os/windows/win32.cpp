#include "base/os/windows/win32.h"

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <sstream>

namespace s3dref {

std::error_code lastWindowsError() {
  const std::error_code error(static_cast<int>(GetLastError()), std::system_category());
  const std::error_condition usual = error.default_error_condition();
  return {usual.value(), usual.category()};
}

void throwWindowsError(const std::string& action) {
  throw std::system_error(lastWindowsError(), "cannot " + action);
}

std::filesystem::path fileOfModule(HMODULE module) {
  constexpr DWORD kLongestPath = 32768;
  std::wstring name(kLongestPath, 0);
  name.resize(GetModuleFileNameW(module, name.data(), kLongestPath));
  return name;
}

std::filesystem::path systemProgram(const char* name) {
  std::wstring folder(MAX_PATH, 0);
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return std::filesystem::path(folder) / name;
}

Job::Job(const std::filesystem::path& program, std::wstring commandLine, std::vector<HANDLE> handles)
    : job_(CreateJobObjectW(nullptr, nullptr)) {
  const std::string action = "start " + program.string();
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (!job_ ||
      !SetInformationJobObject(job_.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits))
    throwWindowsError(action);

  STARTUPINFOEXW start{};
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
  start.StartupInfo.hStdInput = handles[0];
  start.StartupInfo.hStdOutput = handles[1];
  start.StartupInfo.hStdError = handles[2];
  std::erase(handles, nullptr);
  for (const HANDLE handle : handles) SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) throwWindowsError(action);
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> owner(
      start.lpAttributeList, DeleteProcThreadAttributeList);

  // Suspended, so that it starts nothing before it is in the job.
  const DWORD flags =
      EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | (GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0);
  PROCESS_INFORMATION started{};
  if (!UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, handles.data(),
                                 handles.size() * sizeof(HANDLE), nullptr, nullptr) ||
      !CreateProcessW(program.c_str(), commandLine.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                      &start.StartupInfo, &started)) {
    throwWindowsError(action);
  }
  process_.reset(started.hProcess);
  const Handle thread(started.hThread);
  AssignProcessToJobObject(job_.get(), process());
  ResumeThread(thread.get());
}

Job::~Job() {
  TerminateJobObject(job_.get(), 1);
  TerminateProcess(process(), 1);  // in case the job did not take it
  endsWithin(INFINITE);
}

double processorSecondsOf(HANDLE process) {
  FILETIME unused{};
  FILETIME kernel{};
  FILETIME user{};
  GetProcessTimes(process, &unused, &unused, &kernel, &user);
  return static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user)) / 1e7;
}

std::filesystem::path findProgram(const std::filesystem::path& name) {
  const wchar_t* path = _wgetenv(L"PATH");
  std::wistringstream folders(name.has_parent_path() || path == nullptr ? L"." : path);
  for (std::wstring folder; std::getline(folders, folder, L';');) {
    for (const char* extension : {".exe", ".cmd", ".bat", ""}) {
      std::error_code absent;
      std::filesystem::path file = std::filesystem::absolute(folder / name, absent) += extension;
      if (!folder.empty() && is_regular_file(file, absent)) return file;
    }
  }
  return {};
}

}  // namespace s3dref
