#include <fmt/format.h>
#include <gmock/gmock.h>
#include <libdeflate.h>

#include <random>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "scene/render.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

class PackedImages : public testing::Test {
 protected:
  void writeNoise(const std::string& name, int width, int height, bool opaque = false) {
    BitmapData image(width, height);
    for (std::uint32_t& pixel : image.pixels) pixel = random_() | (opaque ? 0xFF000000 : 0);
    writePng(folder_ / name, image);
  }

  // Changes the first byte of the zlib stream.
  void damage(const std::string& name, bool mendsChecksum) {
    constexpr std::size_t kType = 37;
    std::vector<std::uint8_t> file = readFile(folder_ / name);
    file[kType + 4] ^= 1;
    const std::size_t end = file.size() - 16;
    const std::uint32_t sum = libdeflate_crc32(0, &file[kType], end - kType);
    for (int i = 0; mendsChecksum && i < 4; ++i)
      file[end + i] = static_cast<std::uint8_t>(sum >> (24 - 8 * i));
    writeFile(folder_ / name, file);
  }

  // Draws the first level of a texture that takes top.png and next.png.
  std::filesystem::path writeScene(int side, const std::string& format = "bgra",
                                   const std::string& more = "") {
    const std::string uploads = fmt::format(R"(
        {{"call": "createTexture", "args": [{0}, {0}, "{1}", false], "id": "t"}},
        {{"on": "t", "call": "uploadFromBitmapData", "args": [{{"image": "top.png"}}, 0]}},
        {{"on": "t", "call": "uploadFromBitmapData", "args": [{{"image": "next.png"}}, 1]}},
        {{"call": "setTextureAt", "args": [0, {{"ref": "t"}}]}},)",
                                            side, format);
    writeFile(folder_ / "scene.json",
              sceneOf(kQuadSetUp + uploads + more + useProgram("tex oc, v0, fs0 <2d,linear,repeat,mipnone>") +
                      kDrawQuad));
    return folder_ / "scene.json";
  }

  static BitmapData frameOf(const scene::Script& script, EngineKind kind = EngineKind::fast) {
    scene::ReplayOptions options;
    options.engineOptions.kind = kind;
    return renderFrame(script, options, std::nullopt, nullptr).image;
  }

 private:
  ScratchFolder folder_;
  std::mt19937 random_{1};
};

TEST_F(PackedImages, DrawAsDecodedOnesDo) {
  for (const int side : {2, 64}) {
    for (const int width : {side, side + 3, side - 1}) {
      for (const char* format : {"bgra", "bgraPacked4444"}) {
        writeNoise("top.png", width, side, width % 2 != 0);
        writeNoise("next.png", side / 2, side / 2);
        const std::filesystem::path file = writeScene(side, format);
        const scene::Script packed = scene::loadPackedScript(file, {});
        ASSERT_EQ(packed.assets->packedBitmaps->size(), 2);
        const BitmapData expected = frameOf(scene::loadScript(file));
        EXPECT_EQ(frameOf(packed), expected) << side << " " << width << " " << format;
        EXPECT_EQ(frameOf(packed, EngineKind::reference), expected) << side << " " << width << " " << format;
      }
    }
  }
}

TEST_F(PackedImages, AreOnlyThoseThatOneUploadTakes) {
  writeNoise("top.png", 64, 64);
  writeNoise("next.png", 32, 32);
  const std::filesystem::path file = writeScene(
      64, "bgra", R"({"on": "t", "call": "uploadFromBitmapData", "args": [{"image": "next.png"}, 2]},)");
  EXPECT_EQ(scene::loadPackedScript(file, {}).assets->packedBitmaps->size(), 1);
}

TEST_F(PackedImages, AreRefusedForAWrongChecksumEvenIfUnread) {
  writeNoise("top.png", 64, 64);
  writeNoise("next.png", 32, 32);
  damage("next.png", false);
  EXPECT_THAT(sceneErrorOf([&] { scene::loadPackedScript(writeScene(64), {}); }),
              testing::HasSubstr("call 9 (uploadFromBitmapData): next.png: not a valid PNG file"));
}

TEST_F(PackedImages, AreDecodedOnlyIfRead) {
  writeNoise("top.png", 64, 64);
  writeNoise("next.png", 32, 32);
  const auto render = [&] { frameOf(scene::loadPackedScript(writeScene(64), {})); };
  damage("next.png", true);
  EXPECT_EQ(sceneErrorOf(render), "no error");
  damage("top.png", true);
  EXPECT_THAT(sceneErrorOf(render),
              testing::HasSubstr("call 8 (uploadFromBitmapData): top.png: not a valid PNG file"));
}

}  // namespace
}  // namespace s3dref::test
