#pragma once

#include <filesystem>
#include <vector>

#include "harness/run/result.h"

// The pictures of failures as PNG files, which stay inside `folder` whatever the cases are called.
namespace s3dref::harness {

void writePictureFiles(const SuiteResults& results, const std::filesystem::path& folder);
// Those that it writes for one case, a difference first.
std::vector<std::filesystem::path> pictureFilesOf(const CaseResult& result,
                                                  const std::filesystem::path& folder);

}  // namespace s3dref::harness
