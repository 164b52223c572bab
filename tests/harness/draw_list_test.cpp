#include "harness/suites/draw_list.h"

#include <gmock/gmock.h>

namespace s3dref::harness {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view kTwoDraws = R"({"stage3d": 1, "calls": [
  {"call": "configureBackBuffer", "args": [32, 32, 0]},
  {"call": "createVertexBuffer", "args": [4, 2], "id": "v"},
  {"on": "v", "call": "uploadFromVector", "args": [[-1, -1, 0, 1, 1, -1, 77, 77], 0, 4]},
  {"call": "createIndexBuffer", "args": [3], "id": "i"},
  {"on": "i", "call": "uploadFromVector", "args": [[0, 1, 2], 0, 3]},
  {"call": "createTexture", "args": [1, 1, "bgra", false], "id": "t"},
  {"on": "t", "call": "uploadFromByteArray", "args": [{"base64": "AAAAAA=="}, 0]},
  {"call": "createProgram", "id": "p"},
  {"on": "p", "call": "upload", "args": [{"type": "vertex", "agal": "mov op, va0\nmov v0, va0"},
    {"type": "fragment", "agal": "tex ft0, v0, fs0 <2d>\nadd oc, ft0, fc1"}]},
  {"call": "setProgram", "args": [{"ref": "p"}]},
  {"call": "setTextureAt", "args": [0, {"ref": "t"}]},
  {"call": "setVertexBufferAt", "args": [0, {"ref": "v"}, 0, "float2"]},
  {"call": "clear", "args": [0.25]},
  {"call": "drawTriangles", "args": [{"ref": "i"}]},
  {"call": "setProgramConstantsFromVector", "args": ["fragment", 0, [88, 0, 0, 0, 0.5, 0, 0, 1]]},
  {"call": "setCulling", "args": ["none"]},
  {"call": "drawTriangles", "args": [{"ref": "i"}, 0]},
  {"call": "present"}]})";

std::string drawsOf(std::string_view scene) { return listDraws(scene::parseScript(scene, "scene")); }

std::vector<std::string> changeBy(std::string_view from, std::string_view to) {
  std::string changed(kTwoDraws);
  return firstChangeOfDraws(drawsOf(kTwoDraws),
                            drawsOf(changed.replace(changed.find(from), from.size(), to)));
}

TEST(DrawList, NamesTheFirstDrawThatDiffersAndHow) {
  const std::string first = "the calls first differ at frame 0, draw 0:";
  const std::string second = "the calls first differ at frame 0, draw 1:";
  EXPECT_THAT(changeBy("0.5", "0.75"),
              ElementsAre(second, "  constant fc1 is 0.75 0 0 1, and was 0.5 0 0 1"));
  EXPECT_THAT(changeBy("none", "back"), ElementsAre(second, "  culling is back, and was none"));
  EXPECT_THAT(changeBy("AAAAAA", "BAAAAA"), ElementsAre(first, HasSubstr("texture fs0 is 1x1 #")));
  EXPECT_THAT(changeBy("[-1, -1", "[-1, -2"), ElementsAre(first, HasSubstr("vertex data va0")));
  EXPECT_THAT(changeBy("add oc", "mul oc"), ElementsAre(first, HasSubstr("fragment program")));
  EXPECT_THAT(changeBy("0.25", "1"), ElementsAre(first, HasSubstr("clear before it is")));
  EXPECT_THAT(changeBy(R"("drawTriangles", "args": [{"ref": "i"}, 0])", R"("setRenderToBackBuffer")"),
              ElementsAre("the calls first differ at frame 0, draw 1, which is gone"));
}

TEST(DrawList, OverlooksWhatNoDrawReadsAndLineEnds) {
  EXPECT_THAT(changeBy("77", "78"), ElementsAre());
  EXPECT_THAT(changeBy("88", "89"), ElementsAre());
  const std::string list = drawsOf(kTwoDraws);
  std::string fromWindows;
  for (const char letter : list) fromWindows += letter == '\n' ? "\r\n" : std::string(1, letter);
  EXPECT_TRUE(isDrawList(fromWindows));
  EXPECT_THAT(firstChangeOfDraws(fromWindows, list), ElementsAre());
}

}  // namespace
}  // namespace s3dref::harness
