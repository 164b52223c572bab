#include "base/os/child_program.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <optional>
#include <system_error>
#include <thread>
#include <utility>

#include "base/os/system_files.h"

#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

namespace s3dref {
namespace {

using namespace std::chrono_literals;

constexpr auto kTimeToTerminate = 1s;  // after SIGTERM

[[noreturn]] void throwErrno(const std::string& action, int number = errno) {
  throw std::system_error(number, std::generic_category(), "cannot " + action);
}

// The end to read from, and the end to write to.
std::pair<Descriptor, Descriptor> makePipe() {
  std::array<int, 2> ends{};
#ifdef __APPLE__
  if (pipe(ends.data()) != 0) throwErrno("make a pipe");
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
#else
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throwErrno("make a pipe");
#endif
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

// The lifeline reaches its end when the parent does, however that comes about.
[[noreturn]] void guardGroup(int lifeline, const std::filesystem::path& folder) {
  if (setpgid(0, 0) != 0) _exit(1);
  std::signal(SIGTERM, SIG_IGN);
  std::signal(SIGHUP, SIG_IGN);
  dup2(lifeline, STDIN_FILENO);
#ifdef __APPLE__
  for (int file = getdtablesize(); file >= STDOUT_FILENO; --file) close(file);
#else
  closefrom(STDOUT_FILENO);
#endif
  char none = 0;
  while (read(STDIN_FILENO, &none, 1) < 0 && errno == EINTR) {
  }
  kill(0, SIGTERM);
  std::this_thread::sleep_for(kTimeToTerminate);
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
  kill(0, SIGKILL);
  _exit(0);
}

void reap(pid_t child) {
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

std::string describeEnd(int waitStatus) {
  if (WIFEXITED(waitStatus)) return fmt::format("ended with status {}", WEXITSTATUS(waitStatus));
  return fmt::format("was ended by signal {} ({})", WTERMSIG(waitStatus), strsignal(WTERMSIG(waitStatus)));
}

// A new process group and perhaps a temporary folder, neither of which outlives this object. If this process
// is killed, a guard process at the head of the group notices and clears up.
class Enclosure {
 public:
  explicit Enclosure(bool hasFolder);
  Enclosure(const Enclosure&) = delete;
  Enclosure& operator=(const Enclosure&) = delete;
  ~Enclosure();

  pid_t group() const { return guard_; }
  const std::filesystem::path& folder() const { return folder_; }

 private:
  std::filesystem::path folder_;
  Descriptor lifeline_;
  pid_t guard_ = -1;
};

class PosixProgram final : public ChildProgram {
 public:
  explicit PosixProgram(std::vector<std::string> command);
  ~PosixProgram() override;

 private:
  bool write(std::string_view text) override;
  std::string readWithin(int milliseconds) override;
  std::optional<std::string> ending() override;
  bool hasEnded();
  bool endsWithin(Seconds limit);

  std::optional<Enclosure> enclosure_;
  Descriptor input_;
  Descriptor inputReader_;  // held open, so that writing to a dead program raises no SIGPIPE
  Descriptor output_;
  pid_t program_ = -1;
  std::optional<int> waitStatus_;
};

Enclosure::Enclosure(bool hasFolder) {
  auto [reader, writer] = makePipe();
  lifeline_ = std::move(writer);
  if (hasFolder) {
    std::string name = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "s3dref-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throwErrno("create " + name);
    folder_ = name;
  }
  guard_ = fork();
  if (guard_ == 0) guardGroup(reader.number(), folder_);
  if (guard_ < 0) {
    const int cause = errno;
    rmdir(folder_.c_str());
    throwErrno("start a process", cause);
  }
  setpgid(guard_, guard_);  // here too, so that the group exists whichever of the two runs first
}

Enclosure::~Enclosure() {
  kill(-guard_, SIGKILL);
  reap(guard_);
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

PosixProgram::PosixProgram(std::vector<std::string> command) : enclosure_(std::in_place, false) {
  Descriptor outputWriter;
  std::tie(inputReader_, input_) = makePipe();
  std::tie(output_, outputWriter) = makePipe();
  fcntl(input_.number(), F_SETFL, O_NONBLOCK);

  std::vector<char*> words(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) words[i] = command[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, inputReader_.number(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, outputWriter.number(), STDOUT_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, enclosure_->group());
  const int error = posix_spawnp(&program_, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throwErrno("start " + command.front(), error);
}

PosixProgram::~PosixProgram() {
  input_ = Descriptor();
  if (owesAnswer() || !endsWithin(kTimeToQuit)) {
    kill(-enclosure_->group(), SIGTERM);
    endsWithin(kTimeToTerminate);
  }
  enclosure_.reset();
  if (hasEnded()) return;
  kill(program_, SIGKILL);  // it may have left the group
  reap(program_);
}

bool PosixProgram::write(std::string_view text) {
  return ::write(input_.number(), text.data(), text.size()) == std::ssize(text);
}

std::string PosixProgram::readWithin(int milliseconds) {
  pollfd wanted{output_.number(), POLLIN, 0};
  if (poll(&wanted, 1, milliseconds) <= 0) return {};
  std::array<char, 65536> buffer{};
  const ssize_t count = read(output_.number(), buffer.data(), buffer.size());
  if (count == 0) output_ = Descriptor();  // from now on, polling only waits
  return count > 0 ? std::string(buffer.data(), count) : "";
}

std::optional<std::string> PosixProgram::ending() {
  return hasEnded() ? std::optional(describeEnd(*waitStatus_)) : std::nullopt;
}

bool PosixProgram::hasEnded() {
  int status = 0;
  if (!waitStatus_ && waitpid(program_, &status, WNOHANG) != 0) waitStatus_ = status;
  return waitStatus_.has_value();
}

bool PosixProgram::endsWithin(Seconds limit) {
  const auto deadline = std::chrono::steady_clock::now() + limit;
  while (!hasEnded() && std::chrono::steady_clock::now() < deadline) std::this_thread::sleep_for(2ms);
  return hasEnded();
}

}  // namespace

std::unique_ptr<ChildProgram> startProgram(std::vector<std::string> command) {
  return std::make_unique<PosixProgram>(std::move(command));
}

std::shared_ptr<const std::filesystem::path> makeScratchFolder() {
  const auto enclosure = std::make_shared<Enclosure>(true);
  return {enclosure, &enclosure->folder()};
}

}  // namespace s3dref
