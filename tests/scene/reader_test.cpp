#include <gmock/gmock.h>

#include <cfenv>
#include <cmath>
#include <random>

#include "base/base64.h"
#include "base/image/image_file.h"
#include "base/os/files.h"
#include "scene/model/script.h"
#include "tests/scene/scene_text.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string readingError(const std::string& text, const std::filesystem::path& folder = {},
                         const LoadOptions& options = {}) {
  return sceneErrorOf([&] { scene::parseScript(text, "s", folder, options); });
}

std::string uploadOf(const std::string& bytes) {
  return sceneOf(R"({"call": "setProgramConstantsFromByteArray", "args": ["vertex", 0, 0, )" + bytes +
                 ", 0]},");
}

std::string imageUploadOf(const std::string& bitmap) {
  return sceneOf(
      R"({"call": "createVideoTexture", "id": "t"}, {"on": "t", "call": "uploadFrame", "args": [)" + bitmap +
      "]},");
}

// In each text a ^ stands before the place that the error must name.
TEST(SceneReader, NamesThePlaceAndCauseOfEachMistake) {
  const std::string buffer = R"({"call": "createIndexBuffer", "args": [3], "id": "faces"},)";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"^", "not valid JSON"},
      {"^[]", "expected a scene"},
      {"^\xFF\xFE{", "UTF-16"},
      {R"({"stage3d": 1, "calls": []} ^{})", "not valid JSON"},
      {R"({"stage3d": 1, "calls": []})" + std::string("^\0x", 3), "text follows the end"},
      {R"({"stage3d": 1, "calls": []^, })", "no comma after the last item"},
      {R"({"stage3d": 1 ^"calls": []})", "not valid JSON"},
      {R"({"stage3d": 1, "description": "é", "calls": ^NaN})", R"(NaN is written {"number": "NaN"})"},
      {R"({^stage3d: 1})", "unexpected 'stage3d'"},
      {R"({"stage3d": ^1e999, "calls": []})", "overflow"},
      {R"({"stage3d": 1, "calls": [], /* , */ ^"calls": []})", "duplicate key 'calls'"},
      {R"({"stage3d": ^2, "later": 0})", "format version 2"},
      {R"(^{"calls": []})", "'stage3d' is missing"},
      {R"(^{"stage3d": 1})", "'calls' is missing"},
      {R"({"stage3d": 1, ^"cals": []})", "unknown key 'cals'; did you mean 'calls'?"},
      {std::string(32, '[') + "^[", "limit of 32 levels"},
      {sceneOf("", R"("profile": ^"Standard",)"), "did you mean 'standard'?"},
      {sceneOf("", R"("order": ^"x",)"), "expected one of: documented, gpu"},
      {sceneOf("", R"("stage": {"width": 1, "height": 1, "viewports": ^[{}, {}, {}, {}, {}]},)"),
       "at most 4 viewports"},
      {sceneOf(buffer + R"({"call": "clear"} ^{"call": "clear"},)"), "not valid JSON"},
      {sceneOf(buffer + R"({"call": "clear"}, /* , */ ^, {"call": "clear"},)"), "not valid JSON"},
      {sceneOf(buffer + R"({"call": "clear"}^: {"call": "clear"},)"), "not valid JSON"},
      {sceneOf(buffer + R"({"call": "clear", "args": [1^}}, {"call": "clear"},)"), "not valid JSON"},
      {sceneOf(buffer + R"({"call": "clear", "note": "]}\"{"}, /* } */ {"call": ^"cleer"},)"),
       "call 2 (cleer)"},
      {sceneOf("^7,"), "call 0: expected an object, but found 7"},
      {sceneOf(R"(^{"args": []},)"), "either the key 'call' or the key 'set'"},
      {sceneOf(buffer + R"({"call": ^"setCuling"},)"),
       "call 1 (setCuling): unknown call 'setCuling'; did you mean 'setCulling'?"},
      {sceneOf(R"({"call": "clear", ^"arg": []},)"),
       "call 0 (clear): unknown key 'arg'; did you mean 'args'?"},
      {sceneOf(R"({"call": ^"enableErrorChecking"},)"), "use 'set'"},
      {sceneOf(R"({"call": ^"upload"},)"), "name the resource with 'on'"},
      {sceneOf(buffer + R"({"on": "faces", "call": ^"clear"},)"), "leave out 'on'"},
      {sceneOf(buffer + R"({"on": "faces", "call": ^"uploadFromBitmapData"},)"),
       "unknown IndexBuffer3D call"},
      {sceneOf(buffer + R"({"on": ^"face", "call": "dispose"},)"),
       "unknown id 'face'; did you mean 'faces'?"},
      {sceneOf(buffer + R"({"call": "createProgram", "id": ^"faces"},)"), "already names a resource"},
      {sceneOf(buffer + R"({"call": "setProgram", "args": [{"ref": ^"faces"}]},)"), "wrong kind of resource"},
      {sceneOf(buffer + R"({"call": "drawTriangles", "args": [^"faces"]},)"),
       R"(indexBuffer: expected {"ref": ID})"},
      {sceneOf(R"({"call": "clear", "id": ^"x"},)"), "only a call that creates"},
      {sceneOf(R"({"call": "clear", "args": [0,^"1"]},)"), "green: expected a number, without quotes"},
      {sceneOf(R"({"call": "clear", "args": [{"number": ^"nan"}]},)"), R"(expected "NaN")"},
      {sceneOf(R"({"call": "createIndexBuffer", "args": [^1.5]},)"), "numIndices: expected a whole number"},
      {sceneOf(R"({"call": "setDepthTest", "args": [^1, "less"]},)"), "depthMask: expected true or false"},
      {sceneOf(R"({"call": "setDepthTest", "args": ^[true]},)"),
       "passCompareMode of setDepthTest(depthMask, passCompareMode) is missing"},
      {sceneOf(R"({"call": "present", "args": [^0]},)"), "too many arguments"},
      {sceneOf(R"({"call": "setScissorRectangle", "args": [{"rect": ^[1, 2, 3]}]},)"),
       "expected 4 numbers, but found 3"},
      {sceneOf(R"({"call": "clear", "viewport": ^1},)"), "no viewport 1"},
      {sceneOf(R"({"set": ^"visible", "args": [true]},)"), "the key 'stage'"},
      {uploadOf(R"({"base64": ^"AA A"})"), "character 3"},
      {uploadOf(R"({^"bas64": ""})"), "did you mean 'base64'?"},
      {uploadOf(R"({"file": ^"a.bin"})"), "no folder"},
      {uploadOf(R"({"type": "vertex", "agal": ["mov op, va0", ^"mvo v0, va0"]})"),
       "vertex program, line 2, column 1"},
      {imageUploadOf(R"(^{"bitmap": {"base64": "AAAA"}, "width": 1, "height": 1})"),
       "has 4 bytes, but 3 are given"},
  };
  for (const auto& [marked, cause] : mistakes) {
    const std::size_t place = marked.find('^');
    const std::size_t column = place + 1 - (marked.find("é") < place ? 1 : 0);
    const std::string message = readingError(std::string(marked).erase(place, 1));
    EXPECT_THAT(message,
                testing::AllOf(testing::StartsWith("s:1:" + std::to_string(column) + ": "), HasSubstr(cause)))
        << marked;
  }
}

TEST(SceneReader, CountsLinesThroughAByteOrderMarkCommentsAndCrlf) {
  const std::string head =
      "\xEF\xBB\xBF// one\r\n{\"stage3d\": 1/* two\r\n */, \"calls\": [\r\n\r\n  {\"call\": ";
  EXPECT_EQ(scene::parseScript(head + "\"clear\"}]} // end", "s").calls.at(0).line, 5);
  EXPECT_THAT(readingError(head + "\"claer\"}]}"), testing::StartsWith("s:5:12: call 0 (claer)"));
}

TEST(SceneReader, RoundsNumbersToNearestWhateverTheHostsMode) {
  std::fesetround(FE_TOWARDZERO);
  const scene::Script script = scene::parseScript(
      sceneOf(fragmentConstants(R"(0.1, -0, {"number": "-Infinity"}, {"number": "NaN"})")), "s");
  EXPECT_EQ(std::fegetround(), FE_TOWARDZERO);
  std::fesetround(FE_TONEAREST);
  const std::span<const float> numbers =
      script.calls[0].as<calls::SetConstants>().data.value_or(std::span<const float>());
  EXPECT_THAT(numbers, ElementsAre(0x1.99999ap-4F, 0.0F, -INFINITY, testing::IsNan()));
  EXPECT_TRUE(std::signbit(numbers[1]));
}

TEST(SceneReader, LetsAnIdBeGivenAgainAfterDisposal) {
  const std::string create = R"({"call": "createProgram", "id": "p"},)";
  const scene::Script script =
      scene::parseScript(sceneOf(create + R"({"on": "p", "call": "dispose"},)" + create +
                                 R"({"call": "dispose"},)" + create + R"({"on": "p", "call": "dispose"},)"),
                         "s");
  EXPECT_EQ(script.calls[1].resource, 0);
  EXPECT_EQ(script.calls[5].resource, 2);
}

TEST(SceneReader, SharesTheArgumentsOfCallsThatAreSpelledAlikeUntilAnIdIsGivenAgain) {
  const std::string round = R"({"call": "createProgram", "id": "p"},
      {"call": "setProgram", "args": [{"ref": "p"}]},
      {"call": "setProgram", "args": [{"ref": "p"}]},
      {"on": "p", "call": "dispose"},
      )";
  const scene::Script script = scene::parseScript(sceneOf(round + round), "s");
  EXPECT_EQ(script.calls[1].arguments, script.calls[2].arguments);
  EXPECT_EQ(script.calls[2].as<calls::SetProgram>().program.index, 0);
  EXPECT_EQ(script.calls[6].as<calls::SetProgram>().program.index, 1);
  EXPECT_EQ(script.calls[6].line, 7);
}

TEST(LongText, IsTheSameWhetherReadOrMappedAndHasALimit) {
  const ScratchFolder folder;
  writeFile(folder / "a.json", "0123456789");
  const LongText mapped(folder / "a.json", {}, 4, 10);
  mapped.breathe();
  EXPECT_EQ(mapped.view(), "0123456789");
  EXPECT_EQ(LongText(folder / "a.json", {}, 10, 10).view(), "0123456789");
  EXPECT_THROW(LongText(folder / "a.json", {}, 4, 9), FileError);
}

TEST(SceneReader, ReadsEachFileOnceAndPremultipliesImages) {
  const ScratchFolder folder;
  writeFile(folder / "dé jà/a.bin", "0123456789");
  writePng(folder / "a.png", BitmapData(1, 1, 0x80FF4001));
  const scene::Script script = scene::parseScript(sceneOf(R"(
      {"call": "createRectangleTexture", "args": [1, 1, "bgra", false], "id": "t"},
      {"on": "t", "call": "uploadFromByteArray", "args": [{"file": "dé jà/a.bin", "offset": 2, "length": 3}, 0]},
      {"on": "t", "call": "uploadFromByteArray", "args": [{"file": "./dé jà/a.bin", "offset": 8}, 0]},
      {"on": "t", "call": "uploadFromBitmapData", "args": [{"image": "a.png"}]},
      {"on": "t", "call": "uploadFromBitmapData", "args": [{"image": "dé jà/../a.png"}]},
      {"on": "t", "call": "uploadFromBitmapData", "args": [{"bitmap": {"base64": "AQIDBA"}, "width": 1, "height": 1}]},)"),
                                                  "s", folder.path());
  const auto bytesOf = [&](int call) {
    return script.calls[call].as<calls::UploadRectangleTexels>().data.value_or(ByteSpan());
  };
  EXPECT_THAT(bytesOf(1), ElementsAre('2', '3', '4'));
  EXPECT_EQ(bytesOf(2).data(), bytesOf(1).data() + 6);
  const auto bitmapOf = [&](int call) {
    return script.calls[call].as<calls::UploadRectangleBitmap>().source;
  };
  EXPECT_EQ(bitmapOf(3), bitmapOf(4));
  EXPECT_THAT(bitmapOf(3)->pixels, ElementsAre(0x80802001));
  EXPECT_THAT(bitmapOf(5)->pixels, ElementsAre(0x04030201));
}

TEST(SceneReader, ReadsNoFileOutsideTheScenesFolder) {
  const ScratchFolder root;
  const std::filesystem::path folder = root / "scene";
  writeFile(root / "scene2/outside.bin", "x");
  writeFile(folder / "inside.bin", "x");
  std::filesystem::create_symlink("../scene2/outside.bin", folder / "file-link");
  std::filesystem::create_symlink("../scene2", folder / "folder-link");
  std::filesystem::create_symlink("inside.bin", folder / "inner-link");
  std::filesystem::create_symlink("scene", root / "alias");
  const auto errorFor = [&](const std::string& name) {
    return readingError(uploadOf(R"({"file": ")" + name + "\"}"), root / "alias");
  };

  for (const std::string& name : std::vector<std::string>{
           "../scene2/outside.bin", "a/../../scene2/outside.bin", root / "scene2/outside.bin", "file-link",
           "folder-link/outside.bin", "folder-link/../scene2/outside.bin"}) {
    EXPECT_THAT(errorFor(name), HasSubstr("outside the scene's folder")) << name;
  }
  EXPECT_EQ(errorFor("inner-link"), "no error");
  EXPECT_THAT(errorFor("."), HasSubstr("not a regular file"));
  EXPECT_THAT(errorFor("inside.bin\\u0000x"), HasSubstr("not a file name"));
  EXPECT_THAT(errorFor("absent.bin"), HasSubstr("cannot read 'absent.bin': No such file"));
}

TEST(SceneReader, RefusesBadOrOversizedData) {
  const ScratchFolder folder;
  writeFile(folder / "text.png", "not a picture");
  writePng(folder / "big.png", BitmapData(1024, 512));
  EXPECT_THAT(readingError(uploadOf(R"({"file": "text.png", "offset": 10, "length": 4})"), folder.path()),
              HasSubstr("ends at byte 14, but 'text.png' has only 13"));
  EXPECT_THAT(readingError(imageUploadOf(R"({"image": "text.png"})"), folder.path()),
              HasSubstr("call 1 (uploadFrame): text.png: "));
  EXPECT_THAT(readingError(imageUploadOf(R"({"image": "big.png"})"), folder.path(), {.maxMemory = 1 << 20}),
              HasSubstr("past the limit of 1 MiB"));
  EXPECT_THAT(sceneErrorOf([&] { Scene::load(folder / "absent.json"); }), HasSubstr("absent.json"));
}

TEST(SceneReader, AnswersAnyDamageWithASceneError) {
  const std::string whole = sceneOf(kQuadSetUp + useProgram("mov oc, v0") + kDrawQuad);
  for (std::size_t length = 0; length < whole.size(); length += 7) {
    EXPECT_THAT(readingError(whole.substr(0, length)), HasSubstr("not valid JSON"));
  }
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::string damaged = whole;
    damaged[random() % damaged.size()] = "[]{},:\"/*-0e\\\xC3"[random() % 14];
    EXPECT_NO_THROW(readingError(damaged)) << damaged;
  }
}

TEST(Base64, MatchesTheExamplesOfRfc4648) {
  const std::string plain = "foobar";
  std::vector<std::uint8_t> bytes;
  for (const char* text : {"Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"}) {
    bytes.push_back(plain[bytes.size()]);
    EXPECT_EQ(encodeBase64(bytes), text);
    EXPECT_EQ(decodeBase64(text), bytes);
  }
  EXPECT_THROW(decodeBase64("Zm9vY"), std::invalid_argument);
}

}  // namespace
}  // namespace s3dref::test
