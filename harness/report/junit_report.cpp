#include "harness/report/junit_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <string_view>

#include "base/json/json_text.h"
#include "harness/report/picture_files.h"

namespace s3dref::harness {
namespace {

constexpr std::string_view kJunitStart = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ";

// For an attribute or an element. What XML cannot hold at all becomes U+FFFD.
std::string asXmlText(const std::string& text) {
  std::string escaped;
  for (const char letter : asValidUtf8(text)) {
    if (std::string_view("<>&\"\t\n\r").find(letter) != std::string_view::npos) {
      escaped += fmt::format("&#{};", int{letter});
    } else if (static_cast<unsigned char>(letter) < ' ') {
      escaped += "\uFFFD";
    } else {
      escaped += letter;
      if (escaped.ends_with("\xEF\xBF\xBE") || escaped.ends_with("\xEF\xBF\xBF")) escaped.back() = '\xBD';
    }
  }
  return escaped;
}

// CI services know a test by its class and name, from one run to the next, and GitLab drops a second one
// with both the same. So the class has the backend, but not its version. Jenkins ends the package at the
// last dot.
std::string junitClassOf(const SuiteResults& results) {
  std::string name = results.command + " " + results.subject;
  if (!results.backend.empty()) name += " on " + results.backend.substr(0, results.backend.find(", "));
  std::ranges::replace(name, '.', '_');
  return "s3dref." + name;
}

std::string junitDetails(const CaseResult& result) {
  if (result.status == Status::passed) return "";
  std::vector<std::string> lines = result.messages;
  if (!result.description.empty()) lines.push_back("About: " + result.description);
  lines.push_back("Reproduce: " + result.command);
  if (!result.accept.empty()) lines.push_back("Accept: " + result.accept);
  const std::string body = asXmlText(fmt::format("{}", fmt::join(lines, "\n")));
  if (result.status == Status::updated) return fmt::format("<system-out>{}</system-out>", body);
  const char* element = result.status == Status::error ? "error"
                        : isFailure(result.status)     ? "failure"
                                                       : "skipped";
  return fmt::format(R"(<{0} message="{1}">{2}</{0}>)", element, asXmlText(lines.front()), body);
}

// As GitLab and Jenkins read them.
std::string junitAttachments(const CaseResult& result, const std::filesystem::path& pictures) {
  if (pictures.empty()) return "";
  std::string text;
  for (const std::filesystem::path& file : pictureFilesOf(result, pictures))
    text += fmt::format("[[ATTACHMENT|{}]]\n", asXmlText(file.string()));
  return text.empty() ? "" : fmt::format("<system-out>{}</system-out>", text);
}

std::string junitWarnings(const CaseResult& result) {
  std::string text;
  for (const std::string& warning : result.warnings) text += "warning: " + warning + '\n';
  return text.empty() ? "" : fmt::format("<system-err>{}</system-err>", asXmlText(text));
}

}  // namespace

std::string resultsAsJunit(const SuiteResults& results, const std::filesystem::path& pictures) {
  double seconds = 0;
  for (const CaseResult& result : results.cases) seconds += result.seconds;
  const std::string suiteName = asXmlText(junitClassOf(results));
  // Skipped tests alone would look green.
  const std::size_t ownFailures = results.judgedNothing() ? 1 : 0;
  const std::string totals = fmt::format(R"(name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                         suiteName, results.total() + ownFailures,
                                         results.failures() - results.count(Status::error) + ownFailures,
                                         results.count(Status::error), seconds);
  std::string xml = fmt::format(
      "{0}{1}>\n<testsuite {1} skipped=\"{2}\">\n", kJunitStart, totals,
      results.total() - results.failures() - results.count(Status::updated) - results.count(Status::passed));
  const auto addCase = [&](const std::string& name, double time, const std::string& details) {
    xml += fmt::format("<testcase name=\"{}\" classname=\"{}\" time=\"{:.3f}\">{}</testcase>\n",
                       asXmlText(name), suiteName, time, details);
  };
  for (const CaseResult& result : results.cases)
    addCase(result.name, result.seconds,
            junitDetails(result) + junitAttachments(result, pictures) + junitWarnings(result));
  if (results.judgedNothing())
    addCase("the run", 0, fmt::format(R"(<failure message="{0}">{0}</failure>)", kNothingJudged));
  xml += "</testsuite>\n</testsuites>\n";
  return xml;
}

bool startsJunitReport(std::string_view text) {
  return text.starts_with(kJunitStart) && text.substr(kJunitStart.size()).starts_with("name=\"s3dref.");
}

}  // namespace s3dref::harness
