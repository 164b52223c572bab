#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <stdexcept>
#include <system_error>

#include "agal_vm/text/nearest_name.h"
#include "base/os/files.h"
#include "base/os/process.h"
#include "cli/earlier_reports.h"
#include "cli/options/command.h"
#include "cli/options/command_line.h"

namespace s3dref::cli {
namespace {

void printOverview(std::FILE* stream) {
  fmt::print(
      stream,
      "A bit-exact reference rasterizer for Adobe Stage3D\nUsage: s3dref COMMAND [ARGS...]\n\nCommands:\n");
  for (const auto& [name, entry] : commands()) fmt::print(stream, "  {:<12}{}\n", name, entry.summary);
  fmt::print(stream,
             "\n's3dref COMMAND --help' lists a command's options.\n"
             "Exit status: 0 passed, 1 a verdict that is not a pass, 2 bad input or usage.\n");
}

CommandEntry& commandNamed(const std::string& name) {
  if (commands().contains(name)) return commands().at(name);
  std::vector<std::string_view> names;
  for (const auto& entry : commands()) names.emplace_back(entry.first);
  throw std::invalid_argument(fmt::format("unknown command '{}'{}", name, didYouMean(name, names)));
}

bool asksForHelp(std::string_view word) { return word == "help" || word == "--help" || word == "-h"; }

ExitStatus dispatch(const std::vector<std::string>& words) {
  if (words.empty()) {
    printOverview(stderr);
    return ExitStatus::badInput;
  }
  const std::string& name = words.front();
  if (asksForHelp(name)) {
    if (words.size() > 1 && !asksForHelp(words[1])) return dispatch({words[1], "--help"});
    printOverview(stdout);
    return ExitStatus::passed;
  }
  if (name == "--version") {
    fmt::print("s3dref {}\n", S3DREF_VERSION);
    return ExitStatus::passed;
  }
  const CommandEntry& entry = commandNamed(name);
  const Arguments arguments = argumentsOf(*entry.command);
  const bool parsed = parseCommandLine("s3dref " + name, entry.summary, arguments.parameters(),
                                       {words.begin() + 1, words.end()});
  return parsed ? entry.command->run() : ExitStatus::passed;
}

ExitStatus runProgram(const std::vector<std::string>& words) {
  prepareProcess();
  guardInputs();
  // Reports go first, so that a run that is killed leaves none either; but only asking leaves them be.
  const bool onlyAsks = std::ranges::any_of(
      words, [](const std::string& word) { return word == "--help" || word == "-h" || word == "--list"; });
  try {
    if (!onlyAsks) removeEarlierReports(words);
    const ExitStatus status = dispatch(words);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
    }
    return status;
  } catch (const std::bad_alloc&) {
    printError("out of memory");
  } catch (const std::exception& error) {
    printError(error.what());
  }
  if (onlyAsks) removeEarlierReports(words);
  return ExitStatus::badInput;
}

}  // namespace
}  // namespace s3dref::cli

int main(int argc, char** argv) {
  return static_cast<int>(s3dref::cli::runProgram(s3dref::programArguments(argc, argv)));
}
