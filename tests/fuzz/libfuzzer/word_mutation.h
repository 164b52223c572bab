#pragma once

#include <random>
#include <string>

namespace s3dref::fuzz {

// Changes one number, word or line. Unlike a change of bytes, that often leaves text that still parses.
std::string mutateWords(std::string text, std::minstd_rand& random);

}  // namespace s3dref::fuzz
