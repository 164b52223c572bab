#pragma once

#include <string>
#include <string_view>

#include "harness/run/result.h"

namespace s3dref::harness {

// The verdict, the failures and the commands that accept them, short enough for a comment on a pull request.
std::string resultsAsMarkdown(const SuiteResults& results);
// Whether a file that begins so is one of those.
bool startsMarkdownReport(std::string_view text);

}  // namespace s3dref::harness
