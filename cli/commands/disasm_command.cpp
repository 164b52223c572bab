#include <fmt/format.h>

#include "agal_vm/bytecode.h"
#include "agal_vm/validation/validator.h"
#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/output/json_output.h"
#include "s3dref/agal.h"

namespace s3dref::cli {
namespace {

class DisasmCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "AGAL bytecode");
    arguments.output("-o,--output", output_, OutputFormat::text,
                     "The text file to write (default: print it)");
    arguments.flag("--json", json_, "Print the text, and the error that upload would throw");
  }

  ExitStatus run() override {
    const std::vector<std::uint8_t> bytecode = readFile(file_, limits, kMaxBytecodeBytes);
    const std::string text = disassemble(bytecode);
    if (bytecode.size() == agal::kHeaderBytes) throw FileError(file_, "there is no instruction in it");
    Json error;
    if (const auto rejection = agal::rejectionOf(bytecode)) {
      printWarning(fmt::format("{}: upload will fail with {}", file_.string(), agal::describe(*rejection)));
      error = {{"number", rejection->number}, {"message", rejection->what()}, {"cause", rejection->culprit}};
    }
    if (!output_.empty()) writeFile(output_, text);
    if (json_) {
      printJson({{"text", text}, {"error", error}});
    } else if (output_.empty()) {
      fmt::print("{}", text);
    }
    return ExitStatus::passed;
  }

 private:
  static constexpr std::size_t kMaxBytecodeBytes = std::size_t{1} << 20;

  std::string disassemble(std::span<const std::uint8_t> bytecode) const {
    try {
      return disassembleAgal(bytecode);
    } catch (const std::invalid_argument& error) {
      throw FileError(file_, error.what());
    }
  }

  std::filesystem::path file_;
  std::filesystem::path output_;
  bool json_ = false;
};

const Registration<DisasmCommand> kDisasm("disasm",
                                          "Turn AGAL bytecode into text that assembles to the same bytes");

}  // namespace
}  // namespace s3dref::cli
