#include "cli/earlier_reports.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/os/files.h"
#include "cli/options/command.h"
#include "harness/report/html_report.h"
#include "harness/report/json_report.h"
#include "harness/report/junit_report.h"
#include "harness/report/markdown_report.h"

namespace s3dref::cli {
namespace {

using ReportTest = bool (*)(std::string_view start);

ReportTest reportTestFor(std::string_view option) {
  if (option == "--junit") return harness::startsJunitReport;
  if (option == "--report") return harness::startsHtmlReport;
  if (option == "--markdown") return harness::startsMarkdownReport;
  return option == "--results" ? harness::startsJsonReport : nullptr;
}

}  // namespace

void removeEarlierReports(const std::vector<std::string>& words) {
  constexpr std::size_t kBytesThatTell = 65536;
  std::vector<std::pair<std::filesystem::path, ReportTest>> reports;
  std::vector<std::filesystem::path> others;
  bool hasOptionsLeft = true;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    hasOptionsLeft = hasOptionsLeft && word != "--";
    const std::size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
    const std::string value = equals == std::string::npos ? word : word.substr(equals + 1);
    const ReportTest test = hasOptionsLeft ? reportTestFor(word.substr(0, equals)) : nullptr;
    if (test == nullptr) {
      others.emplace_back(value);
    } else if (equals != std::string::npos) {
      reports.emplace_back(value, test);
    } else if (i + 1 < words.size() && !words[i + 1].starts_with("--")) {
      reports.emplace_back(words[++i], test);
    }
  }

  for (const auto& [name, isReport] : reports) {
    std::error_code error;
    const std::filesystem::path file = canonical(name, error);  // a link stays, for the new report to follow
    const auto isThisFile = [&](const std::filesystem::path& other) {
      return equivalent(file, other, error);
    };
    if (error || isWrittenInPlace(file) || std::ranges::any_of(others, isThisFile)) continue;
    if (!isReport(peekAtStartOfFile(file, kBytesThatTell))) continue;
    if (isReport == harness::startsHtmlReport) harness::removePicturesBeside(name);
    std::filesystem::remove(file, error);
    if (error)
      printWarning(fmt::format("{}: cannot remove this earlier report: {}", name.string(), error.message()));
  }
}

}  // namespace s3dref::cli
