#include "base/os/paths.h"

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <random>

namespace s3dref {
namespace {

TEST(Globs, MatchAsTheCLibrarysDo) {
  const std::vector<std::string> parts{"a",    "b",     "/",    "*",    "*",   "?", "[ab]",
                                       "[!a]", "[a-c]", "[]a]", "[a-]", "\\*", "]"};
  std::minstd_rand random(1);
  int matches = 0;
  for (int i = 0; i < 50'000; ++i) {
    std::string pattern;
    std::string name;
    while (random() % 4 != 0) pattern += parts[random() % parts.size()];
    while (random() % 4 != 0) name += "abc/*]-["[random() % 8];
    if (i % 10 == 0) pattern += '[';
    const bool expected = fnmatch(pattern.c_str(), name.c_str(), 0) == 0;
    matches += expected ? 1 : 0;
    ASSERT_EQ(matchesGlob(name, pattern), expected) << name << " and " << pattern;
  }
  EXPECT_GT(matches, 1000);
}

TEST(Paths, KeepABackslashWhereItIsALetter) { EXPECT_EQ(withForwardSlashes("a\\b//c"), "a\\b//c"); }

}  // namespace
}  // namespace s3dref
