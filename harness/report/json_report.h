#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "harness/run/result.h"

// Results as JSON, which docs/ci.md describes. Bytes that are not UTF-8 become U+FFFD.
namespace s3dref::harness {

enum class WithPictures : bool { no, yes };

std::string resultsAsJson(const SuiteResults& results, WithPictures pictures);

// Gives the keys that stand for a picture besides its title, or none to leave it out.
using PictureKeys = std::function<std::map<std::string, std::string>(const Picture&)>;
std::string resultsAsJson(const SuiteResults& results, const PictureKeys& keysOf);
// Whether a file that begins so is one of those.
bool startsJsonReport(std::string_view text);

std::string namesAsJson(const std::vector<std::string>& names);

// A case with one exhibit as one flat object.
std::string imageResultAsJson(const CaseResult& result);

// Reads what resultsAsJson wrote. Throws scene::FileError, also if its rows do not add up.
SuiteResults readResults(const std::filesystem::path& file, Limits limits = {});

}  // namespace s3dref::harness
