#include "cli/options/command.h"

#include <fmt/format.h>

#include <cstdio>

namespace s3dref::cli {

Arguments argumentsOf(Command& command) {
  Arguments arguments;
  arguments.add("--raise-limits", "N", "Accept files and images N times as large as usual",
                [&command](const std::string& given) {
                  command.limits = {static_cast<int>(parseInteger(given, 1, 64))};
                });
  command.declare(arguments);
  return arguments;
}

std::map<std::string, CommandEntry>& commands() {
  static std::map<std::string, CommandEntry> registered;
  return registered;
}

// fputs, unlike fmt::print, does not throw when standard error is closed.
void printWarning(std::string_view message) {
  std::fputs(fmt::format("s3dref: warning: {}\n", message).c_str(), stderr);
}

void printError(std::string_view message) {
  std::fputs(fmt::format("s3dref: error: {}\n", message).c_str(), stderr);
}

}  // namespace s3dref::cli
