#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "rasterizer/reference/observer.h"
#include "scene/model/script.h"

// All that happened to one pixel, as the reference engine tells it.
namespace s3dref::oracle {

// Red first: levels from 0 to 255, or in a half-float texture the values themselves.
using StoredColour = agal::Vec4;

struct RegisterValue {
  std::string name;
  agal::Vec4 value;  // of the whole register, with no swizzle or mask
};

struct TracedTexel {
  int face;
  int level;
  int x;
  int y;
  StoredColour colour;
};

struct TracedLookup {
  std::string texture;  // its id
  bool cube = false;
  agal::SamplerState sampler = {};
  float levelOfDetail = 0;
  int taps = 0;
  std::vector<TracedTexel> texels = {};
};

struct TracedInstruction {
  int token;  // from 1
  std::string text;
  std::vector<RegisterValue> sources = {};
  std::optional<RegisterValue> result = std::nullopt;
  std::optional<bool> conditionHolds = std::nullopt;  // for kil, and the opcodes that open a block
  std::optional<TracedLookup> lookup = std::nullopt;
};

// One run of a program, on a vertex or a fragment.
struct ProgramRun {
  std::vector<RegisterValue> inputs;     // attributes, or varyings
  std::vector<RegisterValue> outputs;    // a vertex's include its varyings
  std::vector<TracedInstruction> trace;  // only on request; instructions in a block not taken are left out
};

struct DepthStencilOutcome {
  // Depths are the 24-bit integers that are compared.
  std::int32_t depth;
  std::int32_t depthBefore;
  std::int32_t depthAfter;
  bool depthPasses;
  int stencilBefore;
  int stencilAfter;
  bool stencilPasses;
  StencilAction action;
};

struct SampleOutcome {
  int number;
  std::optional<DepthStencilOutcome> tests;  // none if the target has no depth and stencil
  bool written;
  StoredColour before;
  StoredColour after;
};

// A fragment is `written` if any of its samples is.
enum class Fate : std::uint8_t { written, culled, scissored, killed, depthFailed, stencilFailed };

struct FragmentEvent {
  int triangle = 0;  // from 0 within the draw
  int instance = 0;
  bool front = false;
  Fate fate = Fate::written;
  std::array<int, 3> indices = {};
  std::array<ProgramRun, 3> vertices = {};
  ProgramRun fragment = {};                 // empty if it was culled or scissored
  std::vector<SampleOutcome> samples = {};  // those that it covers, if it reached the tests
};

struct DrawEvent {
  std::string program;  // its id
  int sampleCount = 1;  // of the target
  raster::DepthStencilState depthStencil = {};
  raster::BlendState blend = {};
  std::vector<FragmentEvent> fragments = {};
};

struct ClearEvent {
  std::optional<StoredColour> colour;
  std::optional<float> depth;
  std::optional<int> stencil;
};

struct DroppedDraw {
  std::string cause;
};

struct PixelEvent {
  const scene::Call* call;
  std::variant<ClearEvent, DrawEvent, DroppedDraw> what;
};

struct PixelHistory {
  int frame = 0;
  StoredColour colour = {};  // in the frame, or in the texture at the frame's end
  std::string remark = {};   // how the frame's pixel comes from a back buffer, where that is not plain
  std::vector<PixelEvent> events = {};
  int drawsThatMissed = 0;
  raster::PixelPosition inTarget = {};
};

struct PixelQuestion {
  raster::PixelPosition pixel;
  std::optional<int> frame = std::nullopt;  // by default the last
  std::string texture = {};                 // the id of a render texture; by default, the frame itself
  int face = 0;
  bool trace = false;
  std::optional<TestOrder> order = std::nullopt;  // by default the scene's
};

inline constexpr std::size_t kMaxHistoryRecords = 1'000'000;  // samples and traced instructions

// The events are those of the latest frame, up to the one asked for, that cleared or drew to the target.
// Throws SceneError, also if there is no such pixel or the history is past its limit.
PixelHistory historyOfPixel(const scene::Script& script, const PixelQuestion& question);

StoredColour storedColourOf(const raster::Texel& texel, raster::TexelFormat format);

}  // namespace s3dref::oracle
