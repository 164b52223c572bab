#include <fmt/format.h>

#include "cli/options/command.h"

namespace s3dref::cli {
namespace {

std::string asRoff(std::string_view text) {
  std::string roff = "\\&";  // so that a dot at the start is no request
  for (const char letter : text) {
    if (letter == '\\') {
      roff += "\\e";
    } else {
      roff += letter == '-' ? "\\-" : std::string(1, letter);
    }
  }
  return roff;
}

void printManualSection(const std::string& name, const CommandEntry& entry) {
  const Arguments arguments = argumentsOf(*entry.command);
  fmt::print(".SS s3dref {}\n{}.\n", name, asRoff(entry.summary));
  for (const Parameter& parameter : arguments.parameters()) {
    const std::string value = parameter.names.starts_with('-') ? asRoff(parameter.valueName) : "";
    fmt::print(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", asRoff(parameter.names), value, asRoff(parameter.help));
  }
}

class ManualCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitStatus run() override {
    fmt::print(R"(.TH S3DREF 1 "" "s3dref {}"
.SH NAME
s3dref \- a bit\-exact reference rasterizer for Adobe Stage3D
.SH SYNOPSIS
\fBs3dref\fR \fICOMMAND\fR [\fIARGS\fR...]
.SH DESCRIPTION
Renders scenes, which are JSON lists of Stage3D calls, to the same bits on every machine.
Results go to standard output, and messages to standard error.
.SH COMMANDS
)",
               S3DREF_VERSION);
    for (const auto& [name, entry] : commands()) printManualSection(name, entry);
    fmt::print(R"(.SH EXIT STATUS
0 passed, 1 a verdict that is not a pass, 2 bad input or usage.
.SH FILES
\fIshare/s3dref/\fR in the installation holds the full manual, the examples and the conformance scenes.
)");
    return ExitStatus::passed;
  }
};

const Registration<ManualCommand> kManual("manual", "Print the manual page, for 'man -l -'");

}  // namespace
}  // namespace s3dref::cli
