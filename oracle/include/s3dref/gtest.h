#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <iostream>
#include <ostream>
#include <utility>

#include "s3dref/check.h"
#include "s3dref/scene.h"

// GoogleTest matchers for a BitmapData: EXPECT_THAT(frame, s3dref::MatchesGolden("cube.png")).
// Unless the options name a place, a failure leaves its pictures in s3dref-failures/.
namespace s3dref {

inline void PrintTo(const BitmapData& image, std::ostream* stream) {
  *stream << "a " << image.width << "x" << image.height << " image";
}

class FrameMatcher {
 public:
  using is_gtest_matcher = void;
  // The path is the usual place for pictures, or is empty if GoogleTest wants no explanation yet.
  using Check = std::function<CheckResult(const BitmapData&, const std::filesystem::path&)>;

  FrameMatcher(std::filesystem::path source, Check check)
      : source_(std::move(source)), check_(std::move(check)) {}

  bool MatchAndExplain(const BitmapData& actual, std::ostream* explanation) const {
    const CheckResult result = check_(actual, explanation != nullptr ? usualPlace() : "");
    if (explanation != nullptr) *explanation << result.message;
    return result.passed;
  }
  void DescribeTo(std::ostream* stream) const { *stream << "matches " << source_; }
  void DescribeNegationTo(std::ostream* stream) const { *stream << "differs from " << source_; }

  // GoogleTest shows no explanation of a match.
  static void warn(const std::string& text) { std::cerr << "s3dref: warning: " << text << '\n'; }

 private:
  std::filesystem::path usualPlace() const {
    std::string name = source_.stem().string();
    if (const auto* test = ::testing::UnitTest::GetInstance()->current_test_info()) {
      name = std::string(test->test_suite_name()) + "." + test->name() + "." + name;
    }
    std::replace(name.begin(), name.end(), '/', '.');
    return std::filesystem::path("s3dref-failures") / name;
  }

  std::filesystem::path source_;
  Check check_;
};

inline FrameMatcher MatchesGolden(const std::filesystem::path& png, const CheckOptions& options = {}) {
  return {png, [png, options](const BitmapData& actual, const std::filesystem::path& usualPlace) {
            CheckOptions given = options;
            if (given.pictures.empty()) given.pictures = usualPlace;
            return checkGolden(png, actual, given);
          }};
}

// Against what s3dref renders for the scene.
inline FrameMatcher MatchesScene(const std::filesystem::path& file, CheckOptions options = {}) {
  const Scene loaded = Scene::load(file);
  options.scene = file;
  const RenderOptions render{.onWarning = FrameMatcher::warn};
  return {file, [options, expected = options.frame ? loaded.renderFrame(*options.frame, render)
                                                   : loaded.render(render)](
                    const BitmapData& actual, const std::filesystem::path& usualPlace) {
            CheckOptions given = options;
            if (given.pictures.empty()) given.pictures = usualPlace;
            return checkImage(expected, actual, given);
          }};
}

// Against all that a conformant GPU could draw for a scene, or a folder that `s3dref bounds` wrote. An
// inconclusive frame is no match.
inline FrameMatcher MatchesRanges(const std::filesystem::path& source, const RangeOptions& options = {}) {
  return {source, [source, options](const BitmapData& actual, const std::filesystem::path& usualPlace) {
            RangeOptions given = options;
            if (given.pictures.empty()) given.pictures = usualPlace;
            if (usualPlace.empty()) given.triesSuspects = false;
            RangeResult result = checkRanges(source, actual, given);
            if (result.passed)
              std::for_each(result.warnings.begin(), result.warnings.end(), FrameMatcher::warn);
            return result;
          }};
}

}  // namespace s3dref
