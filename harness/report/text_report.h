#pragma once

#include <string>
#include <string_view>

#include "harness/run/result.h"

namespace s3dref::harness {

// Each case that did not simply pass, with the failures last, and then the counts.
std::string resultsAsText(const SuiteResults& results);

// Such as "1 failed, 2 passed".
std::string countsAsText(const SuiteResults& results);

// With control characters spelt out, so that a name cannot forge a line or steer a terminal.
std::string asPrintable(std::string_view text);

}  // namespace s3dref::harness
