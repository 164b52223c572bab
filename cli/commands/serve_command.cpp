#include "backends/external/server.h"
#include "backends/registry.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"

namespace s3dref::cli {
namespace {

class ServeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override { replay_.declareAll(arguments); }

  ExitStatus run() override {
    backends::serveRequests(
        {[this] { return describe(); }, [this] { return replay_.replayOptions(); }, replay_.loadOptions()});
    return ExitStatus::passed;
  }

 private:
  backends::BackendFacts describe() const {
    return backends::describeBackend(replay_.backend().empty() ? "s3dref" : replay_.backend());
  }

  ReplayArguments replay_{limits};
};

const Registration<ServeCommand> kServe("serve", "Act as an external backend, on standard input and output");

}  // namespace
}  // namespace s3dref::cli
