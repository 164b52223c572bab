#pragma once

#include <string>
#include <string_view>

#include "harness/run/result.h"

namespace s3dref::harness {

// JUnit XML, as CI services read it. What neither passes nor fails a run is a skipped test.
// It attaches what writePictureFiles puts into `pictures`, if that is given.
std::string resultsAsJunit(const SuiteResults& results, const std::filesystem::path& pictures = {});
// Whether a file that begins so is one of those.
bool startsJunitReport(std::string_view text);

}  // namespace s3dref::harness
