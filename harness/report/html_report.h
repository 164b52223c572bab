#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "harness/run/result.h"

namespace s3dref::harness {

// The files in page/, with the results inside as JSON. Given the page's `file`, it writes the pictures that
// were set aside into a folder beside that; otherwise the page needs nothing else.
std::string resultsAsHtml(const SuiteResults& results, const std::filesystem::path& file = {});
// Whether a file that begins so is one of those.
bool startsHtmlReport(std::string_view text);
// Removes what resultsAsHtml wrote beside this page.
void removePicturesBeside(const std::filesystem::path& file);

}  // namespace s3dref::harness
