#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "agal_vm/float_mode.h"
#include "base/json/json_list.h"
#include "base/os/files.h"
#include "rasterizer/draw.h"
#include "s3dref/stage.h"
#include "scene/format/call_reader.h"
#include "scene/format/format_keys.h"
#include "scene/format/project_files.h"
#include "scene/format/screenshots.h"
#include "scene/model/script.h"

namespace s3dref::scene {
namespace {

class ScriptReader {
 public:
  ScriptReader(Script& script, std::string_view text, const std::filesystem::path& folder,
               const std::filesystem::path& root, const LoadOptions& options, std::function<void()> breathe)
      : script_(script),
        text_(text),
        json_(text, "calls", std::move(breathe), script.limits),
        assets_(*script.assets, folder, root, options),
        names_(script.resources),
        values_(assets_, names_),
        calls_(script, assets_, names_, values_) {}

  void read() {
    try {
      const JsonWithList::MayTake mayTake = std::bind_front(&AssetLoader::requireRoom, &assets_);
      assets_.charge(std::min(text_.size(), kMaxJsonBytes), 0);
      const JsonTape tape = json_.parseTheRest(mayTake);
      const JsonValue root(tape);
      readSettings(root);
      const std::size_t stage = root.find("stage").value_or(root).offset();
      if (stage > root.at("calls").offset()) callsEnd_ = stage;
      const std::vector<JsonValue> lastCalls = root.at("calls").elements();
      const std::size_t count = json_.objectCount() + lastCalls.size();
      assets_.charge(count * (sizeof(Call) + 2 * sizeof(std::size_t)), root.at("calls").offset());
      script_.calls.reserve(count);
      starts_.reserve(count);
      json_.forEachObject([&](std::string_view call) {
        const int line = startCall(call.data() - text_.data());
        if (calls_.repeat(call, line)) return;
        const JsonTape ofCall = json_.parseObject(call, mayTake);
        calls_.read(JsonValue(ofCall), line);
        calls_.rememberLast(call);
      });
      for (const JsonValue& call : lastCalls) calls_.read(call, startCall(call.offset()));
      assets_.decodeImages(script_);
    } catch (const JsonError& error) {
      const TextPlace place = placeOf(text_, error.offset);
      throw SceneError(fmt::format("{}:{}:{}: {}{}", script_.name, place.line, place.column,
                                   whereInScene(error.offset), error.what()));
    }
  }

 private:
  void readSettings(const JsonValue& root) {
    if (root.kind() != JsonKind::object) root.failExpecting(R"(a scene: {"stage3d": 1, "calls": [...]})");
    // A later version is likely to have keys that this one lacks, so it is named first.
    const std::optional<JsonValue> version = root.find("stage3d");
    if (version && version->number() != kFormatVersion) {
      version->fail(fmt::format("the scene has format version {}, but this s3dref reads version {}",
                                version->number(), kFormatVersion));
    }
    if (root.find("record") && !root.find("calls"))
      root.fail("this is a recipe, which `s3dref test` runs and `s3dref record` makes a scene of");
    root.allowKeys(kSceneKeys);
    if (!version) root.fail(R"(the key 'stage3d' is missing: a scene starts with "stage3d": 1)");

    Viewport viewport;
    if (const auto value = root.find("profile")) viewport.profile = readEnum<Profile>(*value, "profile");
    if (const auto value = root.find("order")) script_.order = readEnum<TestOrder>(*value, "order");
    if (const auto value = root.find("blocks"))
      script_.blocks = readEnum<BlockFamily>(*value, "block family");
    if (const auto value = root.find("description")) script_.description = value->string();
    if (const auto value = root.find("showsNoDraw")) script_.showsNoDraw = value->boolean();
    if (const auto list = root.find("readings")) {
      for (const JsonValue& picture : list->elements()) script_.readings.push_back(values_.bitmap(picture));
    }
    if (const auto list = root.find("screenshots")) script_.screenshots = readScreenshots(*list);
    if (const auto value = root.find("stage")) readStage(*value, viewport);
    if (script_.viewports.empty()) script_.viewports.push_back(viewport);
  }

  void readStage(const JsonValue& json, const Viewport& defaults) {
    json.allowKeys(kStageKeys);
    StageLayout& stage = script_.stage.emplace();
    stage.width = static_cast<int>(json.at("width").integer(1, raster::kMaxTargetSide));
    stage.height = static_cast<int>(json.at("height").integer(1, raster::kMaxTargetSide));
    if (const auto value = json.find("color"))
      stage.color = static_cast<std::uint32_t>(value->integer(0, 0xFFFFFF));
    if (const auto value = json.find("displayList")) stage.displayList = values_.bitmap(*value);
    if (const auto list = json.find("videos")) {
      for (const JsonValue& video : list->elements()) stage.videos.push_back(readVideo(video));
      if (stage.videos.size() > kMaxVideos)
        list->fail(fmt::format("a stage has at most {} videos", kMaxVideos));
    }
    if (const auto list = json.find("viewports")) {
      for (const JsonValue& viewport : list->elements())
        script_.viewports.push_back(readViewport(viewport, defaults));
      if (script_.viewports.size() > Stage::kStage3DCount)
        list->fail(fmt::format("a stage has at most {} viewports", Stage::kStage3DCount));
    }
  }

  Video readVideo(const JsonValue& json) {
    json.allowKeys(kVideoKeys);
    Video video;
    if (const auto value = json.find("frame")) video.frame = values_.bitmap(*value);
    if (const auto value = json.find("rect")) video.rect = ValueReader::rectangle(*value);
    return video;
  }

  static Viewport readViewport(const JsonValue& json, Viewport viewport) {
    constexpr int kFarthest = 8191;
    json.allowKeys(kViewportKeys);
    if (const auto value = json.find("profile")) viewport.profile = readEnum<Profile>(*value, "profile");
    if (const auto value = json.find("x"))
      viewport.x = static_cast<double>(value->integer(-kFarthest, kFarthest));
    if (const auto value = json.find("y"))
      viewport.y = static_cast<double>(value->integer(-kFarthest, kFarthest));
    if (const auto value = json.find("visible")) viewport.visible = value->boolean();
    return viewport;
  }

  // Gives its line.
  int startCall(std::size_t offset) {
    line_ += countLineEnds(text_.substr(0, offset).substr(starts_.empty() ? 0 : starts_.back()));
    starts_.push_back(offset);
    return line_;
  }

  // "call 7 (setCulling): ", if `offset` is in a call that has been reached.
  std::string whereInScene(std::size_t offset) const {
    const auto after = std::upper_bound(starts_.begin(), starts_.end(), offset);
    return after == starts_.begin() || offset >= callsEnd_ ? ""
                                                           : calls_.describe(after - starts_.begin() - 1);
  }

  Script& script_;
  std::string_view text_;
  JsonWithList json_;
  AssetLoader assets_;
  ResourceNames names_;
  ValueReader values_;
  CallReader calls_;
  std::vector<std::size_t> starts_;  // of each call in the text
  std::size_t callsEnd_ = std::string_view::npos;
  int line_ = 1;
};

Script readScript(std::string_view json, const std::string& name, const std::filesystem::path& folder,
                  const std::filesystem::path& root, const LoadOptions& options,
                  std::function<void()> breathe, bool packed) {
  const DefaultFloatMode floatMode;  // decimals are rounded to binary64, and then to binary32
  Script script;
  script.name = name;
  script.maxMemory = options.maxMemory;
  script.limits = {options.limitFactor};
  if (packed) script.assets->packedBitmaps.emplace();
  ScriptReader(script, json, folder, root, options, std::move(breathe)).read();
  return script;
}

Script readScriptFile(const std::filesystem::path& file, const LoadOptions& options, bool packed) {
  std::error_code ignored;
  const std::filesystem::path path = is_directory(file, ignored) ? file / "scene.json" : file;
  try {
    const LongText text(path, Limits{options.limitFactor}, kMaxJsonBytes, kMaxSceneBytes);
    const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
    return readScript(
        text.view(), path.string(), folder, rootAround(folder), options, [&] { text.breathe(); }, packed);
  } catch (const FileError& error) {
    throw SceneError(error.what());
  }
}

}  // namespace

Script parseScript(std::string_view json, const std::string& name, const std::filesystem::path& folder,
                   const LoadOptions& options) {
  return readScript(
      json, name, folder, folder, options, [] {}, false);
}

Script loadScript(const std::filesystem::path& file, const LoadOptions& options) {
  return readScriptFile(file, options, false);
}

Script loadPackedScript(const std::filesystem::path& file, const LoadOptions& options) {
  return readScriptFile(file, options, true);
}

}  // namespace s3dref::scene
