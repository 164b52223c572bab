#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace s3dref::test {

struct Outcome {
  int status = 0;  // the exit status, or 128 plus the signal that ended it
  std::string out;
  std::string err;
};

// Runs one of the build's programs, with no shell and an empty standard input. Standard output goes to
// `outFile` instead of Outcome::out, if one is given.
Outcome runProgram(const std::string& name, const std::vector<std::string>& arguments,
                   const std::filesystem::path& outFile = {});

inline Outcome runS3dref(const std::vector<std::string>& arguments) {
  return runProgram("s3dref", arguments);
}

}  // namespace s3dref::test
