#include "harness/report/html_report.h"

#include <string_view>

#include "harness/report/json_report.h"

namespace s3dref::harness {

std::string resultsAsHtml(const SuiteResults& results) {
  static constexpr char kPage[] =
#include "report_page.inc"
      ;
  constexpr std::string_view kSlot = "RESULTS_GO_HERE";
  const std::string_view page(kPage, sizeof kPage - 1);
  const std::size_t slot = page.find(kSlot);
  const std::string json = resultsAsJson(results, WithPictures::yes);

  std::string html(page.substr(0, slot));
  html.reserve(page.size() + json.size());
  // Only "<" can end a script element, and in JSON it occurs only inside strings.
  for (const char letter : json) {
    if (letter == '<') {
      html += "\\u003c";
    } else {
      html += letter;
    }
  }
  html += page.substr(slot + kSlot.size());
  return html;
}

bool startsHtmlReport(std::string_view text) {
  return text.starts_with("<!DOCTYPE html>") &&
         text.find("<title>s3dref</title>\n<link rel=\"icon\" href=\"data:,\">") != std::string_view::npos;
}

}  // namespace s3dref::harness
