#include "harness/report/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>

#include "base/base64.h"
#include "base/image/image_file.h"
#include "base/json/json_text.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "harness/report/json_report.h"

namespace s3dref::harness {
namespace {

// A page that was opened from a disk may show the images beside it, but can read only scripts.
constexpr std::string_view kPictureScriptStart = "document.currentScript.dataset.png = ";

std::filesystem::path pictureScriptOf(const std::filesystem::path& page, std::size_t number) {
  return std::filesystem::path(page.string() + ".pictures") / fmt::format("{}.js", number);
}

std::string thumbnailOf(const Picture& picture) {
  constexpr int kLongestSide = 96;
  const BitmapData whole = decodePng(decodeBase64(picture.base64Png()), picture.title);
  const int step = (std::max(whole.width, whole.height) + kLongestSide - 1) / kLongestSide;
  BitmapData small((whole.width + step - 1) / step, (whole.height + step - 1) / step);
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) small.at(x, y) = whole.at(x * step, y * step);
  }
  return encodeBase64(encodePng(small));
}

}  // namespace

void removePicturesBeside(const std::filesystem::path& file) {
  std::error_code stays;
  std::size_t count = 0;
  while (peekAtStartOfFile(pictureScriptOf(file, count), kPictureScriptStart.size()) == kPictureScriptStart)
    std::filesystem::remove(pictureScriptOf(file, count++), stays);
  if (count > 0) std::filesystem::remove(pictureScriptOf(file, 0).parent_path(), stays);
}

std::string resultsAsHtml(const SuiteResults& results, const std::filesystem::path& file) {
  std::size_t scripts = 0;
  const auto keysOf = [&](const Picture& picture) -> std::map<std::string, std::string> {
    if (!picture.isSetAside() || file.empty() || isWrittenInPlace(file))
      return {{"png", picture.base64Png()}};
    const std::filesystem::path script = pictureScriptOf(file, scripts);
    writeFile(script, fmt::format("{}{};\n", kPictureScriptStart, stringAsJson(picture.base64Png())));
    return {{"script", withForwardSlashes(pictureScriptOf(file.filename(), scripts++))},
            {"thumbnail", picture.title == "actual" ? thumbnailOf(picture) : ""}};
  };
  static constexpr char kPage[] =
#include "report_page.inc"
      ;
  constexpr std::string_view kSlot = "RESULTS_GO_HERE";
  const std::string_view page(kPage, sizeof kPage - 1);
  const std::size_t slot = page.find(kSlot);
  const std::string json = resultsAsJson(results, keysOf);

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
