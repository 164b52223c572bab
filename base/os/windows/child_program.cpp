#include "base/os/child_program.h"

#include <fmt/format.h>

#include <array>
#include <atomic>
#include <optional>

#include "base/os/windows/win32.h"

namespace s3dref {
namespace {

constexpr DWORD kPipeBytes = 65536;

std::string newTemporaryName() {
  static std::atomic<unsigned> serial = 0;
  return fmt::format("s3dref-{}-{}-{}", GetCurrentProcessId(), GetTickCount64(), serial++);
}

// So that CommandLineToArgvW and the C library give the word back.
std::string inCommandQuotes(const std::string& word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\",;=") == std::string::npos) return word;
  std::string quoted = "\"";
  std::size_t backslashes = 0;
  for (const char letter : word) {
    if (letter == '"') quoted.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    quoted += letter;
  }
  return quoted.append(backslashes, '\\') + '"';
}

// Windows hands a batch file's line to cmd.exe, for which no quoting keeps every word a word.
Job startCommand(std::vector<std::string> command, const std::vector<HANDLE>& streams) {
  const auto refusal = [name = command.front()](std::errc error, std::string_view cause) {
    return std::system_error(std::make_error_code(error), fmt::format("cannot start {}{}", name, cause));
  };
  std::filesystem::path program = findProgram(command.front());
  if (program.empty()) throw refusal(std::errc::no_such_file_or_directory, "");
  const auto endsIn = [&](const wchar_t* extension) {
    return _wcsicmp(program.extension().c_str(), extension) == 0;
  };
  const bool isBatch = endsIn(L".bat") || endsIn(L".cmd");
  if (!isBatch && !endsIn(L".exe"))
    throw refusal(std::errc::executable_format_error, ", as Windows starts only .exe, .bat and .cmd files");

  command.front() = program.string();
  std::string line;
  for (const std::string& word : command) {
    if (isBatch && word.find_first_of("\"%!^&|<>\r\n") != std::string::npos)
      throw refusal(std::errc::invalid_argument, fmt::format(", as cmd.exe would run part of '{}'", word));
    line += (line.empty() ? "" : " ") + inCommandQuotes(word);
  }
  if (isBatch) {
    program = systemProgram("cmd.exe");
    line = fmt::format(R"(cmd.exe /d /s /c "{}")", line);
  }
  return {program, std::filesystem::path(line).native(), streams};
}

// Our end, which can be waited on with a time limit, and the child's.
std::pair<Handle, Handle> makePipe(DWORD ourDirection, DWORD childsAccess) {
  const std::string name = R"(\\.\pipe\)" + newTemporaryName();
  Handle ours = ownHandle(
      CreateNamedPipeA(name.c_str(), ourDirection | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
                       PIPE_REJECT_REMOTE_CLIENTS, 1, kPipeBytes, kPipeBytes, 0, nullptr));
  if (!ours) throwWindowsError("make a pipe");
  Handle theirs = ownHandle(CreateFileA(name.c_str(), childsAccess, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  if (!theirs) throwWindowsError("make a pipe");
  return {std::move(ours), std::move(theirs)};
}

// The bytes that a read or write has moved within the time.
DWORD transferWithin(DWORD milliseconds, HANDLE pipe, const auto& begin) {
  const Handle done(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OVERLAPPED transfer{};
  transfer.hEvent = done.get();
  if (!begin(&transfer) && GetLastError() != ERROR_IO_PENDING) return 0;
  if (WaitForSingleObject(done.get(), milliseconds) == WAIT_TIMEOUT) CancelIoEx(pipe, &transfer);
  DWORD count = 0;
  GetOverlappedResult(pipe, &transfer, &count, TRUE);
  return count;
}

class WindowsProgram final : public ChildProgram {
 public:
  explicit WindowsProgram(std::vector<std::string> command) {
    std::tie(input_, inputReader_) = makePipe(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES);
    std::tie(output_, outputWriter_) = makePipe(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES);
    HANDLE errors = nullptr;
    DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_ERROR_HANDLE), GetCurrentProcess(), &errors, 0,
                    FALSE, DUPLICATE_SAME_ACCESS);
    const Handle ownErrors(errors);
    job_.reset(new Job(startCommand(std::move(command), {inputReader_.get(), outputWriter_.get(), errors})));
  }

  ~WindowsProgram() override {
    input_.reset();
    if (!owesAnswer()) job_->endsWithin(std::chrono::milliseconds(kTimeToQuit).count());
  }

 private:
  bool write(std::string_view text) override {
    return text.size() == transferWithin(1000, input_.get(), [&](OVERLAPPED* transfer) {
             return WriteFile(input_.get(), text.data(), text.size(), nullptr, transfer);
           });
  }

  std::string readWithin(int milliseconds) override {
    std::array<char, kPipeBytes> buffer{};
    return {buffer.data(), transferWithin(milliseconds, output_.get(), [&](OVERLAPPED* transfer) {
              return ReadFile(output_.get(), buffer.data(), buffer.size(), nullptr, transfer);
            })};
  }

  std::optional<std::string> ending() override {
    constexpr DWORD kFirstException = 0x80000000;
    DWORD status = 0;
    if (!job_->endsWithin(0) || !GetExitCodeProcess(job_->process(), &status)) return std::nullopt;
    return status < kFirstException ? fmt::format("ended with status {}", status)
                                    : fmt::format("was ended by exception {:#x}", status);
  }

  // The child's ends stay open here too, so that a dead child's pipes are merely quiet.
  Handle input_;
  Handle inputReader_;
  Handle output_;
  Handle outputWriter_;
  std::unique_ptr<Job> job_;
};

// Nothing runs once a process is killed. So each folder has a lock file beside it, which cannot be deleted
// while its owner lives, and making a folder removes those of the dead.
class ScratchFolder {
 public:
  ScratchFolder() {
    const std::filesystem::path parent = absolute(std::filesystem::temp_directory_path());
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(parent, unreadable)) {
      if (entry.path().extension() == kLockExtension) removeUnlessLocked(entry.path());
    }
    path = parent / newTemporaryName();
    lock_ = ownHandle(CreateFileW(lockFile().c_str(), GENERIC_WRITE, 0, nullptr, CREATE_NEW, 0, nullptr));
    if (!lock_ || !CreateDirectoryW(path.c_str(), nullptr)) throwWindowsError("create " + path.string());
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    lock_.reset();
    removeUnlessLocked(lockFile());
  }

  std::filesystem::path path;

 private:
  static constexpr std::wstring_view kLockExtension = L".s3dref-lock";

  static void removeUnlessLocked(const std::filesystem::path& lock) {
    std::error_code stillInUse;
    if (lock.stem().native().starts_with(L"s3dref-") && DeleteFileW(lock.c_str()))
      remove_all(lock.parent_path() / lock.stem(), stillInUse);
  }

  std::filesystem::path lockFile() const { return std::filesystem::path(path) += kLockExtension; }

  Handle lock_;
};

}  // namespace

std::unique_ptr<ChildProgram> startProgram(std::vector<std::string> command) {
  return std::make_unique<WindowsProgram>(std::move(command));
}

std::shared_ptr<const std::filesystem::path> makeScratchFolder() {
  const auto folder = std::make_shared<ScratchFolder>();
  return {folder, &folder->path};
}

}  // namespace s3dref
