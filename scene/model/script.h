#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/limits.h"
#include "rasterizer/pixel_rect.h"
#include "s3dref/context3d.h"
#include "s3dref/scene.h"
#include "scene/model/assets.h"

// A scene after reading: checked, decoded and ready to be replayed any number of times.
namespace s3dref::scene {

using calls::Role;

struct Call {
  const calls::Method& method() const { return calls::methods()[arguments.index()]; }
  Role role() const { return method().role; }
  bool yieldsFrame() const { return throws == 0 && is<calls::Present, calls::DrawToBitmapData>(); }

  template <class... Kinds>
  bool is() const {
    return (std::holds_alternative<const Kinds*>(arguments) || ...);
  }
  template <class Kind>
  const Kind& as() const {
    return *std::get<const Kind*>(arguments);
  }
  // Null for another kind of call.
  template <class Kind>
  const Kind* find() const {
    return is<Kind>() ? &as<Kind>() : nullptr;
  }
  template <class Visit>
  auto visit(Visit&& use) const {
    return std::visit([&](const auto* given) { return use(*given); }, arguments);
  }

  calls::Any arguments;   // in the script's Assets; a Ref is a position in Script::resources
  std::size_t index = 0;  // in the scene's `calls`
  int line = 0;
  int viewport = 0;
  int resource = -1;  // the one that receives the call, or that the call creates
  int throws = 0;     // the error that it must fail with, or 0
};

// A warning of the AGAL assembler.
struct Remark {
  std::size_t call = 0;
  std::string text;
};

struct ResourceEntry {
  std::string id;  // empty if the scene gave none
  ResourceKind kind = ResourceKind::vertexBuffer;
  int viewport = 0;
};

struct Viewport {
  Profile profile = Profile::baseline;
  double x = 0;
  double y = 0;
  bool visible = true;
};

struct Video {
  const BitmapData* frame = nullptr;
  std::optional<Rectangle> rect = std::nullopt;
};

struct StageLayout {
  int width = 0;
  int height = 0;
  std::uint32_t color = 0xFFFFFF;
  std::vector<Video> videos;
  const BitmapData* displayList = nullptr;
};

// How a frame lies in a picture of the whole stage or page.
struct Screenshot {
  int width = 0;
  int height = 0;
  int x = 0;
  int y = 0;
  std::vector<raster::PixelRect> covered = {};  // by the display list, in the picture's coordinates
};

// All of a script that does not change with its calls.
struct ScriptSettings {
  std::string name;  // stands for the scene in messages
  std::string description;
  TestOrder order = TestOrder::documented;
  BlockFamily blocks = BlockFamily::dxt;
  bool showsNoDraw = false;         // on purpose
  std::vector<Viewport> viewports;  // at least one
  std::optional<StageLayout> stage;
  std::vector<ResourceEntry> resources;
  std::shared_ptr<Assets> assets = std::make_shared<Assets>();
  std::uint64_t maxMemory = LoadOptions().maxMemory;
  Limits limits = {};  // also for the files that go with it, such as its goldens
};

struct Script : ScriptSettings {
  std::vector<Call> calls;
  int frameCount = 0;
  std::vector<Remark> remarks;
  std::vector<const BitmapData*> readings;  // what else the last frame may look like, where GPUs differ
  std::vector<Screenshot> screenshots;      // they count only if there is one for each frame
};

// Those of a script's calls that give one of its frames, with their own numbers and lines.
struct Excerpt {
  int frame = 0;
  int firstFrame = 0;  // earlier frames that it needs come first, and are numbered back from `frame`
  std::vector<Call> calls;
  std::vector<std::string> warnings = {};  // of all the calls up to the frame, if they were played
};

// Both throw SceneError. A folder stands for its scene.json. With an empty `folder` the scene can read no
// file.
Script loadScript(const std::filesystem::path& file, const LoadOptions& options = {});
Script parseScript(std::string_view json, const std::string& name, const std::filesystem::path& folder = {},
                   const LoadOptions& options = {});
// For a script that is only played, and once. An image that just one upload takes stays packed, with its
// checksums checked, and is decoded into its texture if a draw reads it.
Script loadPackedScript(const std::filesystem::path& file, const LoadOptions& options);

// It has no frame, and no call that must throw.
bool showsNothing(const Script& script);

// Both throw SceneError if the scene yields no such frame.
int lastFrameOf(const Script& script);
const Call& callOfFrame(const Script& script, int frame);
// Whether a resource that is among its arguments is such.
bool refersTo(const Call& call, const std::function<bool(int resource)>& isSuch);
// "FILE:LINE: call 7 (setCulling)"
std::string describeCall(const Script& script, const Call& call);

// The cause to give when `what` would take a scene past LoadOptions::maxMemory.
std::string pastMemoryLimit(std::string_view what, std::uint64_t needed, std::uint64_t limit);

}  // namespace s3dref::scene
