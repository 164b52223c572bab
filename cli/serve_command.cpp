#include "backends/backends.h"
#include "backends/external/server.h"
#include "cli/command.h"
#include "cli/replay_arguments.h"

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
  oracle::BackendFacts describe() const {
    if (replay_.backend().empty()) return {"s3dref", S3DREF_VERSION};
    const backends::Driver driver = backends::describeBackend(replay_.backend());
    return {driver.name,
            driver.version,
            {.subPixelBits = driver.subPixelBits, .sampleCounts = driver.sampleCounts}};
  }

  ReplayArguments replay_;
};

const Registration<ServeCommand> kServe("serve", "Act as an external backend, on standard input and output");

}  // namespace
}  // namespace s3dref::cli
