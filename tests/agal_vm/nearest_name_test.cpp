#include "agal_vm/text/nearest_name.h"

#include <gtest/gtest.h>

#include <array>

namespace s3dref {

TEST(NearestName, ForgivesSlipsButNotStrangers) {
  constexpr std::array<std::string_view, 4> kKnown{"mov", "mul", "linear", "drawTriangles"};
  EXPECT_EQ(nearestName("mvo", kKnown), "mov");
  EXPECT_EQ(nearestName("MUL", kKnown), "mul");
  EXPECT_EQ(nearestName("bilinear", kKnown), "linear");
  EXPECT_EQ(didYouMean("drawtriangle", kKnown), "; did you mean 'drawTriangles'?");
  EXPECT_EQ(didYouMean("present", kKnown), "");
  EXPECT_EQ(didYouMean("", kKnown), "");

  const std::string huge(1'000'000, 'x');
  EXPECT_EQ(nearestName(huge + 'y', std::array<std::string_view, 1>{huge}), "");
}

}  // namespace s3dref
