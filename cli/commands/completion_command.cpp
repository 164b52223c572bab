#include <fmt/format.h>

#include <algorithm>

#include "cli/options/command.h"

namespace s3dref::cli {
namespace {

std::string replacing(char from, char to, std::string text) {
  std::replace(text.begin(), text.end(), from, to);
  return text;
}

// Branches of a `case` over "COMMAND PREVIOUS-WORD". Where nothing is offered, the shell completes file
// names.
void printCompletionCases(const std::string& name, Command& command) {
  const Arguments arguments = argumentsOf(command);
  std::string options = "--help";
  for (const Parameter& parameter : arguments.parameters()) {
    if (!parameter.names.starts_with('-')) continue;
    options += " " + replacing(',', ' ', parameter.names);
    if (parameter.valueName.find('|') == std::string::npos) continue;
    fmt::print("    '{} {}') words='{}' ;;\n", name, parameter.longName(),
               replacing('|', ' ', parameter.valueName));
  }
  fmt::print("    '{} '*) [[ $word == -* ]] && words='{}' ;;\n", name, options);
}

class CompletionCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitStatus run() override {
    fmt::print(R"(_s3dref() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}}" in
)");
    std::string names = "help";
    for (const auto& [name, entry] : commands()) {
      printCompletionCases(name, *entry.command);
      names += " " + name;
    }
    fmt::print(R"(  esac
  [[ $COMP_CWORD == 1 || ${{COMP_WORDS[1]}} == help ]] && words='{}'
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _s3dref s3dref
)",
               names);
    return ExitStatus::passed;
  }
};

const Registration<CompletionCommand> kCompletion("completion",
                                                  "Print the script that completes commands in bash");

}  // namespace
}  // namespace s3dref::cli
