#pragma once

#include <string>
#include <string_view>

#include "harness/run/result.h"

namespace s3dref::harness {

// One page that needs nothing else: the files in page/, with the results inside as JSON.
std::string resultsAsHtml(const SuiteResults& results);
// Whether a file that begins so is one of those.
bool startsHtmlReport(std::string_view text);

}  // namespace s3dref::harness
