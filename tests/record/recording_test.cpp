#include "record/recording.h"

#include <gmock/gmock.h>

#include <set>

#include "base/os/files.h"
#include "record/movie/input_events.h"
#include "record/scene_folder.h"
#include "record/swf/movie.h"
#include "scene/model/script_builder.h"
#include "tests/support/paths.h"

namespace s3dref::record {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

auto failsWith(const std::string& cause) { return testing::ThrowsMessage<FileError>(HasSubstr(cause)); }

std::set<std::string> filesIn(const std::filesystem::path& folder) {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.insert(entry.path().filename());
  return names;
}

// Uploads one bitmap and one long vector, each twice.
scene::Script scriptWithData(std::uint32_t pixel) {
  scene::ScriptBuilder scene("", Profile::baseline, TestOrder::gpu);
  const auto texture = scene.create(calls::CreateTexture{16, 16, TextureFormat::bgra, false});
  const auto buffer = scene.create(calls::CreateVertexBuffer{100, 1});
  const BitmapData bitmap(16, 16, pixel);
  const std::vector<float> numbers(100, 0.1F);
  for (int twice = 0; twice < 2; ++twice) {
    scene.add(texture, calls::UploadBitmap{&bitmap});
    scene.add(buffer, calls::UploadVertices{numbers, 0, 100});
  }
  return std::move(scene).build();
}

TEST(SceneFolder, HoldsLargeDataOnceAndExactly) {
  const test::ScratchFolder scratch;
  for (const std::uint32_t pixel : {0x80402001U, 0x10FF0000U}) {  // no PNG file gives the second
    saveSceneFolder(scriptWithData(pixel), scratch.path());
    const scene::Script saved = scene::loadScript(scratch.path());
    EXPECT_THAT(saved.calls[4].as<calls::UploadBitmap>().source->pixels, testing::Each(pixel));
    EXPECT_THAT(saved.calls[5].as<calls::UploadVertexBytes>().data, testing::Optional(testing::SizeIs(400)));
    const std::set<std::string> files = filesIn(scratch.path());
    const bool asPng = pixel == 0x80402001U;
    ASSERT_EQ(files.size(), asPng ? 3U : 2U);  // and none of the recording before
    EXPECT_EQ(file_size(scratch / *files.begin()), asPng ? 400U : 400U + 1024);
  }
}

TEST(SceneFolder, IsLeftAsItWasByAFailure) {
  const test::ScratchFolder scratch;
  create_directory(scratch / "scene.json");
  EXPECT_THAT([&] { saveSceneFolder(scriptWithData(0), scratch.path()); }, failsWith("scene.json"));
  EXPECT_THAT(filesIn(scratch.path()), testing::ElementsAre("scene.json"));
}

TEST(Recording, RefusesBadRequestsWithoutABrowser) {
  const test::ScratchFolder scratch;
  const auto record = [&](const std::filesystem::path& source,
                          std::optional<scene::FrameRange> frames = std::nullopt) {
    return [source, frames] { recordFrames(source, {frames}, [](const std::string&) {}); };
  };
  writeFile(scratch / "old.swf", swf::encodeMovie({8, {}, 12, 1, {{swf::TagCode::showFrame}}}));
  writeFile(scratch / "page.swf", "<html>");
  EXPECT_THAT(record(scratch / "old.swf"), failsWith("old.swf: the movie never uses Stage3D"));
  EXPECT_THAT(record(scratch / "page.swf"), failsWith("page.swf: not a SWF movie"));
  EXPECT_THAT(record("tests/record/every_call.json", scene::FrameRange{3, 4}),
              failsWith("there is no frame 3; the last is 2"));
  EXPECT_THAT(record("tests/record/every_call.json", scene::FrameRange{1, 4}),
              failsWith("there is no frame 4; the last is 2"));
  RecordOptions resized;
  resized.run.stageSize = StageSize{64, 64};
  EXPECT_THAT([&] { recordFrames("tests/record/every_call.json", resized, nullptr); },
              failsWith("are for a movie"));
  const auto recipe = [&](const std::string& keys) {
    writeFile(scratch / "suite/a.json", R"({"stage3d": 1, "record": )" + keys + "}");
    return record(scratch / "suite/a.json");
  };
  EXPECT_THAT(recipe(R"("../old.swf")"), failsWith("a.json:1:26: cannot read '../old.swf': it is outside"));
  writeFile(scratch / "s3dref.root", "");
  EXPECT_THAT(recipe(R"("../old.swf")"), failsWith("old.swf: the movie never uses Stage3D"));
  EXPECT_THAT(recipe(R"("../old.swf", "root": "../..")"), failsWith("it is outside the folder of"));
  EXPECT_THAT(recipe(R"("../old.swf", "frame": 1)"), failsWith("did you mean 'frames'?"));
  EXPECT_THAT(recipe(R"("../old.swf", "frames": [1])"), failsWith("[first, last]"));
  EXPECT_THAT(recipe(R"("a.json")"), failsWith("must name a movie or a page"));
  writeFile(scratch / "itself.swf", R"({"stage3d": 1, "record": "itself.swf"})");
  EXPECT_THAT(recipe(R"("../itself.swf")"), failsWith("must name a movie or a page"));
}

TEST(Recording, IsReadableThoughTheSourceHasALatin1Name) {
  const test::ScratchFolder scratch;
  const std::filesystem::path source = scratch / "caf\xE9.json";
  std::filesystem::copy_file("tests/record/every_call.json", source);
  saveSceneFolder(recordFrames(source, {}, [](const std::string&) {}).script, scratch / "out");
  EXPECT_THAT(scene::loadScript(scratch / "out").description, HasSubstr("of caf"));
}

TEST(InputEvents, AreCheckedWithTheirPlace) {
  const test::ScratchFolder scratch;
  const auto load = [&](const std::string& text) {
    writeFile(scratch / "in.json", text);
    return [&scratch] { return loadInputEvents(scratch / "in.json"); };
  };
  EXPECT_THAT(load("[ // start\r\n{\"time\": 5, \"press\": \"\\\"\"}]")(),
              EndsWith(R"("time":5,"frame":0,"action":"press","operand":"\""}])"));
  EXPECT_THAT(load("[\n{\"clik\": [1, 2]}]"),
              failsWith("in.json:2:2: unknown key 'clik'; did you mean 'click'?"));
  EXPECT_THAT(load(R"([{"click": [1]}])"), failsWith("a position"));
  EXPECT_THAT(load(R"([{"frame": 1}])"), failsWith("exactly one of"));
}

}  // namespace
}  // namespace s3dref::record
