#include <fmt/format.h>

#include "backends/web/parts.h"
#include "cli/options/command.h"

namespace s3dref::cli {
namespace {

class SetupCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  ExitStatus run() override {
    fmt::print("the browser parts are in {}\n", backends::web::setUpParts().string());
    return ExitStatus::passed;
  }
};

const Registration<SetupCommand> kSetup("setup", "Install the browser parts into your cache");

}  // namespace
}  // namespace s3dref::cli
