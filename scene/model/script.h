#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "s3dref/context3d.h"
#include "s3dref/scene.h"

// A scene after reading: checked, decoded and ready to be replayed any number of times.
namespace s3dref::scene {

struct Method;

// A string that is not among its enum's. Stage3D refuses it only when the call is made.
struct UnknownName {
  std::string text;
};

// A position in Script::resources.
struct ResourceRef {
  int index = 0;
};

// Null is the first alternative. Booleans, integers and enum values are doubles; a matrix is 16 floats.
using Value = std::variant<std::monostate, double, UnknownName, std::vector<float>,
                           std::vector<std::uint32_t>, ByteSpan, const BitmapData*, Rectangle, ResourceRef>;

struct Call {
  std::size_t index = 0;  // in the scene's `calls`
  int line = 0;
  const Method* method = nullptr;
  int viewport = 0;
  int resource = -1;             // the one that receives the call, or that the call creates
  std::vector<Value> arguments;  // one for each of the method's parameters
  int throws = 0;                // the error that it must fail with, or 0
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

// What values point into. Copies of a script share it, and adding to it leaves those values valid.
struct Assets {
  std::deque<std::vector<std::uint8_t>> byteArrays;
  std::deque<BitmapData> bitmaps;
  std::uint64_t byteCount = 0;
};

struct Script {
  std::string name;  // stands for the scene in messages
  std::string description;
  TestOrder order = TestOrder::documented;
  BlockFamily blocks = BlockFamily::dxt;
  bool showsNoDraw = false;                 // on purpose
  std::vector<const BitmapData*> readings;  // what else the last frame may look like, where GPUs differ
  std::vector<Viewport> viewports;          // at least one
  std::optional<StageLayout> stage;
  std::vector<Call> calls;
  std::vector<ResourceEntry> resources;
  int frameCount = 0;
  std::vector<Remark> remarks;
  std::shared_ptr<Assets> assets = std::make_shared<Assets>();
  std::uint64_t maxMemory = 0;
};

// Both throw SceneError. A folder stands for its scene.json. With an empty `folder` the scene can read no
// file.
Script loadScript(const std::filesystem::path& file, const LoadOptions& options = {});
Script parseScript(std::string_view json, const std::string& name, const std::filesystem::path& folder = {},
                   const LoadOptions& options = {});

// It has no frame, and no call that must throw.
bool showsNothing(const Script& script);

// "FILE:LINE: call 7 (setCulling)"
std::string describeCall(const Script& script, const Call& call);

// The cause to give when `what` would take a scene past LoadOptions::maxMemory.
std::string pastMemoryLimit(std::string_view what, std::uint64_t needed, std::uint64_t limit);

}  // namespace s3dref::scene
