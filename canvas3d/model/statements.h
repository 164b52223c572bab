#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The lines of Wavefront's OBJ and MTL files.
namespace s3dref::canvas3d {

struct Statement {
  int line = 0;
  std::string keyword;                  // in lower case
  std::string_view rest;                // whole, since a name may have spaces and '#' in it
  std::vector<std::string_view> words;  // of the rest, up to a comment
};

// Joins wrapped lines, and skips blank ones and comments. A std::invalid_argument from `visit` becomes a
// ModelError.
void forEachStatement(std::string_view text, const std::function<void(const Statement&)>& visit);

std::vector<std::string_view> wordsOf(std::string_view text);

}  // namespace s3dref::canvas3d
