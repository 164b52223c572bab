#include <gtest/gtest.h>

#include <set>

#include "agal_vm/opcodes.h"
#include "conform/random/random_scene.h"
#include "oracle/lint/lint.h"
#include "s3dref/enum_names.h"
#include "tests/engines/snapshots.h"

namespace s3dref::test {
namespace {

template <class... Enums>
void addNamesOf(std::vector<std::string>& words) {
  for (const EnumNames names : {namesOf(Enums{})...}) words.insert(words.end(), names.begin(), names.end());
}

TEST(RandomSceneGenerator, UsesAllOfStage3D) {
  std::vector<std::string> unseen{"vc[",
                                  "od.x",
                                  "oc3",
                                  "iid",
                                  "<cube",
                                  "NaN",
                                  "Infinity",
                                  "createVertexBufferForInstances",
                                  "{\"rect\"",
                                  "dispose",
                                  "setSamplerStateAt",
                                  "createRectangleTexture"};
  for (const agal::OpcodeInfo& info : agal::kOpcodes) {
    if (!info.has(agal::notImplemented)) unseen.push_back('"' + std::string(info.name));
  }
  addNamesOf<BlendFactor, CompareMode, StencilAction, TriangleFace, VertexFormat, FillMode, TestOrder,
             WrapMode, MipFilter, TextureFilter, TextureFormat>(unseen);
  for (int seed = 0; seed < 300 && !unseen.empty(); ++seed) {
    const std::string text = conform::randomScene(seed);
    std::erase_if(unseen, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  }
  EXPECT_EQ(unseen, std::vector<std::string>());
}

TEST(RandomSceneGenerator, DependsOnTheSeedAlone) {
  const std::string first = conform::randomScene(1);
  EXPECT_NE(conform::randomScene(2), first);
  EXPECT_EQ(conform::randomScene(1), first);
}

TEST(RandomSceneGenerator, WithoutHazardsNothingIsUndefinedOrDropped) {
  for (int seed = 0; seed < 20; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed, {.hazards = false}), "scene");
    for (const oracle::LintFinding& finding : oracle::lint(script).findings) {
      if (finding.rule == oracle::LintRule::testOrder) continue;   // backends are all judged in one order
      if (finding.rule == oracle::LintRule::neverShown) continue;  // a later pass may clear or not read it
      EXPECT_EQ(severityOf(finding.rule), oracle::LintSeverity::note)
          << seed << ": " << describe(script, finding);
    }
  }
}

TEST(RandomSceneGenerator, WithoutHazardsUsesEveryOpcode) {
  std::string texts;
  for (int seed = 0; seed < 60; ++seed) texts += conform::randomScene(seed, {.hazards = false});
  for (const agal::OpcodeInfo& info : agal::kOpcodes) {
    EXPECT_EQ(texts.find('"' + std::string(info.name)) == std::string::npos, info.has(agal::notImplemented))
        << info.name;
  }
}

// Engines agree too easily on a blank frame.
TEST(RandomSceneGenerator, DrawsManyColours) {
  constexpr int kScenes = 30;
  int colourful = 0;
  for (int seed = 0; seed < kScenes; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed), "scene");
    const std::vector<std::uint8_t> frame = takeSnapshots(script, {}, Look::colourOnly).back().bytes;
    std::set<int> colours;
    for (std::size_t i = 0; i < frame.size(); i += 4)
      colours.insert(frame[i] << 16 | frame[i + 1] << 8 | frame[i + 2]);
    colourful += colours.size() > 200 ? 1 : 0;
  }
  EXPECT_GE(colourful, kScenes * 3 / 4);
}

}  // namespace
}  // namespace s3dref::test
