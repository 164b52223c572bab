#include "tests/cli/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <system_error>

#include "base/os/files.h"
#include "tests/support/paths.h"

namespace s3dref::test {

Outcome runProgram(const std::string& name, const std::vector<std::string>& arguments,
                   const std::filesystem::path& outFile) {
  std::vector<std::string> words = arguments;
  words.insert(words.begin(), std::filesystem::path(S3DREF_PROGRAMS) / name);
  std::vector<char*> argv(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  const ScratchFolder folder;
  const std::filesystem::path out = outFile.empty() ? folder / "out" : outFile;
  const std::filesystem::path err = folder / "err";
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = posix_spawn(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
          outFile.empty() ? readTextFile(out) : "", readTextFile(err)};
}

}  // namespace s3dref::test
