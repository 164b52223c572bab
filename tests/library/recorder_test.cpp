#include "s3dref/recorder.h"

#include <gmock/gmock.h>

#include <limits>

#include "conform/random/random_scene.h"
#include "s3dref/agal.h"
#include "s3dref/scene.h"
#include "scene/play/replay.h"
#include "tests/atf/atf_files.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

// Keeps a replay's frames, with their depth and stencil, and records it.
struct Taper : scene::ReplayListener {
  explicit Taper(const scene::Script& script) { scene::replay(script, {.readDepthStencil = true}, *this); }

  void beforeCall(const scene::Call& /*call*/, scene::Session& session) final {
    if (!recorder) recorder.emplace(session.contexts.front());
  }
  bool wantsFrame(int /*index*/) final { return true; }
  void frame(scene::Frame&& taken) final { frames.emplace_back(taken.image, taken.depthStencil.samples); }
  void finished(scene::Session& /*session*/) final { recording = recorder->text(); }

  std::optional<Recorder> recorder;
  std::vector<std::pair<BitmapData, std::vector<std::uint32_t>>> frames;
  std::string recording;
};

bool recordingReplaysAlike(const scene::Script& script) {
  const Taper original(script);
  const Taper again(scene::parseScript(original.recording, "recording"));
  return !original.frames.empty() && again.frames == original.frames && again.recording == original.recording;
}

TEST(Recorder, RandomScenesReplayToTheSameBits) {
  for (int seed = 0; seed < 50; ++seed) {
    EXPECT_TRUE(recordingReplaysAlike(scene::parseScript(conform::randomScene(seed), "scene")))
        << "seed " << seed;
  }
}

TEST(Recorder, KeepsTheUploadsThatRandomScenesLack) {
  Context3D context;
  const Recorder recorder(context);
  context.setEnableErrorChecking(true);
  context.configureBackBuffer(32, 32, 0);
  VertexBuffer3D corners = context.createVertexBuffer(3, 3);
  corners.uploadFromVector({-1, -1, 0.5, 0, 1, 0.5, 1, -1, 0.5}, 0, 3);
  IndexBuffer3D triangle = context.createIndexBuffer(3);
  triangle.uploadFromVector({0, 1, 2}, 0, 3);
  Program3D sum = context.createProgram();
  sum.upload(
      assembleAgal(ProgramType::vertex, "mov op, va0 | mov v0, va0").bytecode,
      assembleAgal(ProgramType::fragment,
                   "tex ft0, v0, fs0 <2d, dxt1> | tex ft1, v0, fs1 <cube> | add ft0, ft0, ft1 |"
                   "tex ft1, v0, fs2 <2d> | add ft0, ft0, ft1 | tex ft1, v0, fs3 <2d> | add oc, ft0, ft1")
          .bytecode);

  Texture atf = context.createTexture(4, 4, TextureFormat::compressed, false);
  const stage3d::atf::FileBytes greenBlock = {0xE0, 0x07, 0, 0, 0, 0, 0, 0};
  atf.uploadCompressedTextureFromByteArray(stage3d::atf::atfFile(2, {3, 2, 2, 1}, {greenBlock, {}, {}}), 0);
  CubeTexture cube = context.createCubeTexture(1, TextureFormat::bgra, false);
  for (unsigned side = 0; side < 6; ++side) cube.uploadFromBitmapData({1, 1, 0xFF000000 + side}, side);
  RectangleTexture rectangle = context.createRectangleTexture(1, 1, TextureFormat::bgra, false);
  rectangle.uploadFromBitmapDataAsync({1, 1, 0xFF200000});
  VideoTexture video = context.createVideoTexture();
  video.uploadFrame({3, 2, 0x00030000});

  int sampler = 0;
  for (const auto& texture : std::array<TextureBase, 4>{atf, cube, rectangle, video})
    context.setTextureAt(sampler++, texture);
  context.setProgram(sum);
  context.setVertexBufferAt(0, corners, 0, VertexFormat::float3);
  context.clear();
  context.drawTriangles(triangle);
  BitmapData part(20, 24);
  context.copyBackBuffer(part, Rectangle{5, 6, 30, 30}, Point{1, 2});
  EXPECT_EQ(part.at(12, 12), 0xFF23FF04);
  EXPECT_TRUE(Scene::parse(recorder.text()).render() == part);
}

TEST(Recorder, KeepsTheOrderAndWhatRefusedCallsLeaveBehind) {
  Context3D context(Profile::standard, {.order = TestOrder::gpu});
  const Recorder recorder(context);
  context.setEnableErrorChecking(true);
  context.configureBackBuffer(32, 32, 0);
  context.clear(1, 0, 0);
  EXPECT_THROW(context.createTexture(3, 3, TextureFormat::bgra, false), Stage3DError);
  EXPECT_THROW(context.configureBackBuffer(1, 32, 0), Stage3DError);
  context.configureBackBuffer(32, 32, 0);
  EXPECT_THROW(context.present(), Stage3DError);
  context.clear(std::numeric_limits<double>::quiet_NaN(), 0, 1);
  context.present();

  const ScratchFolder folder;
  recorder.save(folder / "scene.json");
  EXPECT_EQ(scene::loadScript(folder / "scene.json", {}).order, TestOrder::gpu);
  EXPECT_TRUE(Scene::load(folder / "scene.json").render() == BitmapData(32, 32, 0xFF0000FF));
}

TEST(Recorder, FreesWhatTheProgramLetsGoOf) {
  Context3D context;
  const Recorder recorder(context);
  for (int i = 0; i < 5000; ++i) context.createIndexBuffer(3);  // a context may have 4096 at once
  context.configureBackBuffer(32, 32, 0);
  context.clear();
  context.present();
  EXPECT_EQ(Scene::parse(recorder.text()).render().width, 32);
}

TEST(Recorder, RefusesWhatItCouldNotReplay) {
  Context3D context;
  Context3D other;
  const Recorder recorder(context);
  EXPECT_THROW(Recorder{context}, std::logic_error);
  context.setProgram(other.createProgram());
  EXPECT_THROW(Recorder{other}, std::logic_error);
  EXPECT_THAT([&] { recorder.text(); },
              testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("another context")));
}

}  // namespace
}  // namespace s3dref::test
