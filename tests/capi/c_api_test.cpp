#include "s3dref/c_api.h"

#include <gmock/gmock.h>

#include <array>

#include "s3dref/check.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

s3dref_scene* parseCalls(const std::string& calls) {
  const std::string json = R"({"stage3d": 1, "calls": [)" + calls + "]}";
  return s3dref_scene_parse(json.data(), json.size(), nullptr);
}

TEST(CApi, RendersSavesAndChecksFrames) {
  s3dref_scene* scene = parseCalls(R"({"call": "configureBackBuffer", "args": [32, 40, 0]},
      {"call": "clear", "args": [1, 0, 0]}, {"call": "present"}, {"call": "clear"}, {"call": "present"})");
  ASSERT_EQ(s3dref_scene_frame_count(scene), 2);
  std::vector<std::uint32_t> corners;
  const auto keepCorner = [](void* user, int /*frame*/, const s3dref_image* image) {
    static_cast<std::vector<std::uint32_t>*>(user)->push_back(image->pixels[0]);
  };
  EXPECT_EQ(s3dref_scene_render_all(scene, keepCorner, &corners), S3DREF_OK);
  EXPECT_EQ(corners, (std::vector{0xFFFF0000, 0xFF000000}));

  const ScratchFolder folder;
  const BitmapData red(32, 40, 0xFFFF0000);
  const s3dref_image own{32, 40, red.pixels.data()};
  EXPECT_EQ(s3dref_image_save(&own, (folder / "red.png").c_str()), S3DREF_OK);
  const std::array images{s3dref_image_load((folder / "red.png").c_str()), s3dref_scene_render(scene, 0),
                          s3dref_scene_render(scene, S3DREF_LAST_FRAME), s3dref_scene_render(scene, 2),
                          s3dref_scene_render(scene, -2)};
  std::vector<int> verdicts(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) verdicts[i] = s3dref_check(images[i], &own, 254, 0);
  EXPECT_EQ(verdicts, (std::vector<int>{S3DREF_OK, S3DREF_OK, S3DREF_DIFFERENT, S3DREF_ERROR, S3DREF_ERROR}));
  std::array<char, 17> hash{};
  s3dref_image_hash(images[1], hash.data());
  EXPECT_EQ(hash.data(), frameHash(red));
  for (s3dref_image* image : images) s3dref_image_free(image);
  s3dref_scene_free(scene);
}

TEST(CApi, ChecksAnImageAgainstAScenesRanges) {
  s3dref_scene* scene = parseCalls(R"({"call": "configureBackBuffer", "args": [32, 40, 4]},
      {"call": "clear", "args": [1, 0, 0]}, {"call": "present"}, {"call": "clear", "args": [0, 0, 1]}, {"call": "present"})");
  const BitmapData red(32, 40, 0xFFFF0000);
  const s3dref_image image{32, 40, red.pixels.data()};
  const s3dref_gpu gpu{S3DREF_STRICT, 4, 1 | 4};
  EXPECT_EQ(s3dref_check_ranges(scene, 0, &image, &gpu, nullptr), S3DREF_OK);
  s3dref_verdict verdict{};
  EXPECT_EQ(s3dref_check_ranges(scene, S3DREF_LAST_FRAME, &image, nullptr, &verdict), S3DREF_DIFFERENT);
  EXPECT_TRUE(verdict.failed_pixels == 32 * 40 && verdict.judged_share == 1);
  EXPECT_THAT(s3dref_message(), testing::HasSubstr("red and blue are swapped"));
  for (const s3dref_gpu& impossible : {s3dref_gpu{3, 0, 0}, s3dref_gpu{0, 2, 0}, s3dref_gpu{0, 0, -1}}) {
    EXPECT_EQ(s3dref_check_ranges(scene, 0, &image, &impossible, nullptr), S3DREF_ERROR);
  }
  EXPECT_EQ(s3dref_check_ranges(scene, -2, &image, nullptr, nullptr), S3DREF_ERROR);
  s3dref_scene_free(scene);
}

TEST(CApi, TellsAnInconclusiveCheckFromAFailedOneAndGivesWarnings) {
  const std::string text = sceneOf(kQuadSetUp + kDrawQuad + useProgram("sqt oc, v0.x") + kDrawQuad);
  s3dref_scene* scene = s3dref_scene_parse(text.data(), text.size(), nullptr);
  s3dref_image* own = s3dref_scene_render(scene, 0);
  EXPECT_THAT(s3dref_warnings(), testing::HasSubstr("the draw was dropped"));
  BitmapData frame(32, 32);
  std::copy_n(own->pixels, frame.pixels.size(), frame.pixels.begin());
  const s3dref_image image{32, 32, frame.pixels.data()};
  const auto withMagenta = [&](int columns) {
    for (int y = 0; y < 32; ++y) std::fill_n(&frame.at(0, y), columns, 0xFFFF00FF);
    const int status = s3dref_check_ranges(scene, 0, &image, nullptr, nullptr);
    return std::array{status, s3dref_outcome()};
  };
  EXPECT_THAT(withMagenta(0), testing::ElementsAre(S3DREF_OK, S3DREF_PASSED));
  EXPECT_THAT(s3dref_warnings(), testing::HasSubstr("the draw was dropped"));
  EXPECT_THAT(withMagenta(16), testing::ElementsAre(S3DREF_DIFFERENT, S3DREF_INCONCLUSIVE));
  EXPECT_THAT(withMagenta(32), testing::ElementsAre(S3DREF_DIFFERENT, S3DREF_FAILED));
  s3dref_image_free(own);
  s3dref_scene_free(scene);
}

TEST(CApi, TurnsEveryFailureIntoAMessage) {
  const auto messageIf = [](bool failed) { return std::string(failed ? s3dref_message() : "no failure"); };
  const s3dref_image negative{-1, 1, nullptr};
  s3dref_scene* scene =
      parseCalls(R"({"call": "configureBackBuffer", "args": [1, 1, 0]}, {"call": "present"})");
  const std::pair<std::string, std::string> cases[] = {
      {messageIf(s3dref_scene_load("absent.json") == nullptr), "absent.json"},
      {messageIf(s3dref_scene_load(nullptr) == nullptr), "file is NULL"},
      {messageIf(parseCalls(R"({"call": "claer"})") == nullptr), "did you mean 'clear'"},
      {messageIf(s3dref_scene_render_all(scene, nullptr, nullptr) == S3DREF_ERROR), "receive is NULL"},
      {messageIf(s3dref_check(&negative, &negative, 0, 0) == S3DREF_ERROR), "cannot be -1x1"},
      {messageIf(s3dref_scene_render(scene, 0) == nullptr), "#3780"},
  };
  for (const auto& [message, part] : cases) EXPECT_THAT(message, testing::HasSubstr(part));
  EXPECT_EQ(s3dref_error_number(), 3780);
  s3dref_scene_free(scene);
}

}  // namespace
}  // namespace s3dref::test
