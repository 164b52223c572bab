#pragma once

#include <string>
#include <vector>

namespace s3dref::cli {

// Removes the files that a command line names for --junit, --report and --results, where they are s3dref's
// reports of that kind and it names them for nothing else. Then a run that does not get to write its own
// leaves none that looks like it. The command line need not be valid.
void removeEarlierReports(const std::vector<std::string>& words);

}  // namespace s3dref::cli
