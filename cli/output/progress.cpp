#include "cli/output/progress.h"

#include <fmt/format.h>

#include <cstdio>
#include <string>

#include "base/os/process.h"
#include "harness/report/text_report.h"

namespace s3dref::cli {

Progress::Progress() : onTerminal_(hasTerminal()) {}

void Progress::operator()(const harness::CaseResult& result, std::size_t done, std::size_t total) {
  constexpr std::size_t kBarWidth = 30;
  constexpr std::chrono::milliseconds kRedrawEvery(50);
  failures_ += harness::isFailure(result.status) ? 1 : 0;
  const auto now = std::chrono::steady_clock::now();
  std::string text;
  if (!onTerminal_) {
    text =
        fmt::format("[{}/{}] {} {}\n", done, total, nameOf(result.status), harness::asPrintable(result.name));
  } else if (done == total) {
    text = "\r\x1B[K";
  } else if (now - lastDrawn_ >= kRedrawEvery) {
    lastDrawn_ = now;
    text = fmt::format("\r[{:<{}}] {}/{}, {} failed", std::string(kBarWidth * done / total, '#'), kBarWidth,
                       done, total, failures_);
  }
  std::fputs(text.c_str(), stderr);
}

}  // namespace s3dref::cli
