#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <functional>
#include <optional>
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
  using Check = std::function<CheckResult(const BitmapData&, const CheckOptions&)>;

  FrameMatcher(std::filesystem::path source, Check check, CheckOptions options)
      : source_(std::move(source)), check_(std::move(check)), options_(std::move(options)) {}

  bool MatchAndExplain(const BitmapData& actual, std::ostream* explanation) const {
    CheckOptions options = options_;
    if (options.pictures.empty() && explanation != nullptr) options.pictures = usualPlace();
    const CheckResult result = check_(actual, options);
    if (explanation != nullptr) *explanation << result.message;
    return result.passed;
  }
  void DescribeTo(std::ostream* stream) const { *stream << "matches " << source_; }
  void DescribeNegationTo(std::ostream* stream) const { *stream << "differs from " << source_; }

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
  CheckOptions options_;
};

inline FrameMatcher MatchesGolden(const std::filesystem::path& png, const CheckOptions& options = {}) {
  const auto check = [png](const BitmapData& actual, const CheckOptions& given) {
    return checkGolden(png, actual, given);
  };
  return {png, check, options};
}

// Against what s3dref renders for one of the scene's frames, by default the last.
inline FrameMatcher MatchesScene(const std::filesystem::path& file, std::optional<int> frame = std::nullopt,
                                 const CheckOptions& options = {}) {
  const Scene loaded = Scene::load(file);
  const auto check = [expected = frame ? loaded.renderFrame(*frame) : loaded.render()](
                         const BitmapData& actual, const CheckOptions& given) {
    return checkImage(expected, actual, given);
  };
  return {file, check, options};
}

}  // namespace s3dref
