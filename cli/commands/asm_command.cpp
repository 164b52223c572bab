#include <fmt/format.h>

#include "agal_vm/bytecode.h"
#include "agal_vm/limits.h"
#include "agal_vm/text/heading.h"
#include "agal_vm/validation/validator.h"
#include "base/base64.h"
#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/output/json_output.h"
#include "s3dref/agal.h"
#include "s3dref/enum_names.h"

namespace s3dref::cli {
namespace {

class AsmCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "AGAL text");
    arguments.output("-o,--output", output_, OutputFormat::bytecode,
                     "The bytecode file to write (default: print it as base64)");
    arguments.choice("--type", {"vertex", "fragment"}, "Default: as the registers imply",
                     [this](std::size_t index) { type_ = static_cast<ProgramType>(index); });
    arguments.add(
        "--version", "N", "The AGAL version (default 1, or as a disassembly's first line says)",
        [this](const std::string& given) { version_ = parseInteger(given, 0, agal::kHighestVersion); });
    arguments.flag("--adobe", adobe_, "Read the text as AGALMiniAssembler does, with all its quirks");
    arguments.flag("--ignore-limits", ignoreLimits_, "Accept register numbers beyond the version's");
    arguments.flag("--json", json_, "Print the type, version, bytecode and warnings");
  }

  ExitStatus run() override {
    const std::string source = readTextFile(file_, limits, kMaxSourceBytes);
    const agal::Heading implied = agal::headingOf(source).value_or(agal::Heading{});
    const agal::Heading heading{type_.value_or(implied.type), version_.value_or(implied.version)};
    const AgalAssembly assembly = assemble(source, heading);
    if (assembly.bytecode.size() == agal::kHeaderBytes)
      throw FileError(file_, "there is no instruction in it");

    std::vector<std::string> warnings;
    warnings.reserve(assembly.warnings.size());
    for (const AgalDiagnostic& warning : assembly.warnings) warnings.push_back(located(warning));
    if (const auto rejection = agal::rejectionOf(assembly.bytecode)) {
      warnings.push_back(
          fmt::format("{}: upload will fail with {}", file_.string(), agal::describe(*rejection)));
    }
    for (const std::string& warning : warnings) printWarning(warning);

    if (!output_.empty()) writeFile(output_, assembly.bytecode);
    const std::string base64 = encodeBase64(assembly.bytecode);
    if (json_) {
      printJson({{"type", nameOf(heading.type)},
                 {"version", heading.version},
                 {"base64", base64},
                 {"warnings", warnings}});
    } else if (output_.empty()) {
      fmt::print("{}\n", base64);
    }
    return ExitStatus::passed;
  }

 private:
  static constexpr std::size_t kMaxSourceBytes = std::size_t{16} << 20;

  AgalAssembly assemble(const std::string& source, agal::Heading heading) const {
    try {
      return assembleAgal(
          heading.type, source,
          {heading.version, adobe_ ? AgalDialect::adobe : AgalDialect::strict, ignoreLimits_});
    } catch (const AgalSyntaxError& error) {
      throw std::runtime_error(located(error.diagnostic()));
    }
  }

  std::string located(const AgalDiagnostic& diagnostic) const {
    return fmt::format("{}:{}:{}: {}", file_.string(), diagnostic.line, diagnostic.column,
                       diagnostic.message);
  }

  std::filesystem::path file_;
  std::filesystem::path output_;
  std::optional<ProgramType> type_;
  std::optional<int> version_;
  bool adobe_ = false;
  bool ignoreLimits_ = false;
  bool json_ = false;
};

const Registration<AsmCommand> kAsm("asm", "Assemble AGAL text into bytecode");

}  // namespace
}  // namespace s3dref::cli
