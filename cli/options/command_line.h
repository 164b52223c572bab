#pragma once

#include <span>
#include <string>
#include <vector>

#include "cli/options/arguments.h"

namespace s3dref::cli {

// Hands each of `words` to its parameter, in the parameters' order. Returns false if it printed the help
// instead, and throws std::invalid_argument for bad usage.
bool parseCommandLine(const std::string& name, const std::string& summary,
                      std::span<const Parameter> parameters, std::vector<std::string> words);

}  // namespace s3dref::cli
