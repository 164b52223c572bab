#include "harness/report/markdown_report.h"

#include <fmt/format.h>

#include "base/json/json_text.h"
#include "harness/report/text_report.h"

namespace s3dref::harness {
namespace {

constexpr std::string_view kMarkdownStart = "<!-- s3dref summary -->\n";
constexpr std::size_t kMostMarkdownBytes = 60'000;  // GitHub refuses a comment of over 65,536

// In a code span, nothing becomes a link, a mention or markup.
std::string asCodeSpan(const std::string& text) {
  constexpr std::size_t kLongest = 400;
  const std::string shown =
      asPrintable(asValidUtf8(text.substr(0, kLongest))) + (text.size() > kLongest ? "…" : "");
  std::string fence = "`";
  while (shown.find(fence) != std::string::npos) fence += '`';
  return fmt::format("{0} {1} {0}", fence, shown);
}

std::string asTableCell(const std::string& text) {
  std::string cell;
  for (const char letter : asCodeSpan(text)) {
    if (letter == '|') cell += '\\';
    cell += letter;
  }
  return cell;
}

std::string markdownRowOf(const CaseResult& result) {
  constexpr std::size_t kMostMessages = 4;
  std::string messages;
  for (std::size_t i = 0; i < std::min(result.messages.size(), kMostMessages); ++i)
    messages += (i > 0 ? "<br>" : "") + asTableCell(result.messages[i]);
  return fmt::format("| {} | {} | {} |\n", nameOf(result.status), asTableCell(result.name), messages);
}

}  // namespace

std::string resultsAsMarkdown(const SuiteResults& results) {
  std::string counts = countsAsText(results);
  counts = asCodeSpan(counts.substr(0, counts.find('\n')));
  std::string text =
      fmt::format("{}### {}: {}\n\n{}\n", kMarkdownStart, results.passed() ? "Passed" : "Failed",
                  asCodeSpan("s3dref " + results.command + ' ' + results.subject), counts);
  if (results.judgedNothing()) text += fmt::format("\nIt fails because {}.\n", kNothingJudged);
  std::string rows;
  std::string commands;
  std::size_t leftOut = 0;
  for (const CaseResult& result : results.cases) {
    if (!isFailure(result.status) && !result.timing) continue;
    const std::string row = markdownRowOf(result);
    const std::string command =
        result.accept.empty() ? "" : "    " + asPrintable(asValidUtf8(result.accept)) + '\n';
    if (text.size() + rows.size() + commands.size() + row.size() + command.size() > kMostMarkdownBytes) {
      ++leftOut;
      continue;
    }
    rows += row;
    commands += command;
  }
  if (!rows.empty()) text += "\n| Status | Name | Found |\n| --- | --- | --- |\n" + rows;
  if (leftOut > 0) text += fmt::format("\nAnd {} more.\n", leftOut);
  if (!commands.empty()) text += "\nTo accept a change:\n\n" + commands;
  return text;
}

bool startsMarkdownReport(std::string_view text) { return text.starts_with(kMarkdownStart); }

}  // namespace s3dref::harness
