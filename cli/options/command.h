#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "base/limits.h"
#include "cli/options/arguments.h"

namespace s3dref::cli {

enum class ExitStatus { passed = 0, failed = 1, badInput = 2 };

// Results go to standard output. An exception that leaves run() is printed, and gives `badInput`.
class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Arguments& arguments) = 0;
  virtual ExitStatus run() = 0;

  Limits limits;  // set before any of the command's own arguments is accepted
};

struct CommandEntry {
  std::string summary;
  std::unique_ptr<Command> command;
};

// The command's parameters, after those that every command has.
Arguments argumentsOf(Command& command);

// By name.
std::map<std::string, CommandEntry>& commands();

// Each NAME_command.cpp ends with one of these:
//   const Registration<RenderCommand> kRender("render", "Render a scene");
template <class Kind>
struct Registration {
  Registration(const char* name, const char* summary) {
    commands()[name] = {summary, std::make_unique<Kind>()};
  }
};

// These write a line to standard error.
void printWarning(std::string_view message);
void printError(std::string_view message);

}  // namespace s3dref::cli
