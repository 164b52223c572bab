#include <gtest/gtest.h>

#include <map>
#include <set>
#include <utility>

#include "agal_vm/opcodes.h"
#include "conform/random/random_scene.h"
#include "oracle/lint/lint.h"
#include "oracle/suspects/tampering.h"
#include "s3dref/enum_names.h"
#include "scene/format/script_writer.h"
#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"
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
    std::string text = conform::randomScene(seed);
    // Only a plain scene spells the arguments that have their defaults.
    text += writeScript(scene::parseScript(text, "scene"), scene::SceneStyle::plain).json;
    std::erase_if(unseen, [&](const std::string& word) { return text.find(word) != std::string::npos; });
  }
  EXPECT_EQ(unseen, std::vector<std::string>());
}

TEST(RandomSceneGenerator, DependsOnTheSeedAlone) {
  const std::string first = conform::randomScene(1);
  EXPECT_NE(conform::randomScene(2), first);
  EXPECT_EQ(conform::randomScene(1), first);
}

TEST(RandomSceneGenerator, WithoutHazardsNothingIsUndefinedDroppedOrHidden) {
  for (int seed = 0; seed < 20; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed, {.hazards = false}), "scene");
    for (const oracle::LintFinding& finding : oracle::lint(script).findings) {
      if (finding.rule == oracle::LintRule::testOrder) continue;  // backends are all judged in one order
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

// The ways in which a scene goes back to something that a draw has used.
std::set<std::string> reusesIn(const scene::Script& script) {
  std::set<std::string> found;
  std::set<int> programs;
  std::map<int, int> indexCounts;
  std::map<int, calls::Ref<VertexBuffer3D>> streams;
  std::set<int> widths;
  bool carried = false;
  bool uncleared = false;
  for (const scene::Call& call : script.calls) {
    if (call.is<calls::UploadProgram>() && !programs.insert(call.resource).second) found.insert("program");
    if (const auto* buffer = call.find<calls::CreateIndexBuffer>())
      indexCounts[call.resource] = buffer->numIndices;
    if (const auto* upload = call.find<calls::UploadIndices>()) {
      if (upload->startOffset + upload->count < indexCounts.at(call.resource)) found.insert("some indices");
    }
    if (const auto* stream = call.find<calls::SetVertexBufferAt>()) {
      if (std::exchange(streams[stream->index], stream->buffer) && stream->buffer) found.insert("stream");
    }
    if (const auto* size = call.find<calls::ConfigureBackBuffer>()) widths.insert(size->width);
    carried = call.is<calls::Present>() || (carried && !call.is<calls::SetProgram>());
    uncleared = call.is<calls::SetRenderToTexture>() || (uncleared && !call.is<calls::Clear>());
    if (carried && call.is<calls::DrawTriangles>()) found.insert("frame");
    if (uncleared && call.is<calls::DrawTriangles>()) found.insert("target");
  }
  if (widths.size() > 1) found.insert("size");
  return found;
}

TEST(RandomSceneGenerator, WithoutHazardsReusesWhatEarlierDrawsUsed) {
  std::set<std::string> found;
  for (int seed = 0; seed < 40; ++seed)
    found.merge(reusesIn(scene::parseScript(conform::randomScene(seed, {.hazards = false}), "scene")));
  EXPECT_EQ(found, (std::set<std::string>{"frame", "program", "size", "some indices", "stream", "target"}));
}

// A computed coordinate is often exactly 1, where a GPU may take the first texel or the last.
TEST(RandomSceneGenerator, WithoutHazardsComputesNoPlaceInARepeatingUnfilteredTarget) {
  int reads = 0;
  for (int seed = 150; seed < 250; ++seed) {
    std::set<raster::TexturePtr> targets;
    const auto inspect = [&](raster::Draw& draw, const oracle::DrawPlace& place) {
      for (const auto& colour : place.target.colours) targets.insert(colour.texture);
      const agal::Instruction& passOn = draw.program->vertex.instructions.front();
      for (const raster::SamplerBinding& sampler : draw.samplers) {
        if (!targets.contains(sampler.texture) || sampler.state.wrap == WrapMode::clamp ||
            sampler.state.filter != TextureFilter::nearest)
          continue;
        for (const agal::Program* program : {&draw.program->vertex, &draw.program->fragment}) {
          for (const agal::Instruction& read : program->instructions) {
            const bool inVertex = read.opcode == agal::Opcode::tld;
            if ((!inVertex && read.opcode != agal::Opcode::tex) || read.sampler.number != sampler.slot)
              continue;
            ++reads;
            EXPECT_EQ(read.a.reg, inVertex ? passOn.a.reg : passOn.destination.reg) << seed;
          }
        }
      }
    };
    scene::ReplayListener nobody;
    scene::replay(scene::parseScript(conform::randomScene(seed, {.hazards = false}), "scene"),
                  {.engine = oracle::filterFor({.draw = inspect})(std::make_shared<scene::IdleEngine>())},
                  nobody);
  }
  EXPECT_GT(reads, 10);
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
