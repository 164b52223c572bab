#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "agal_vm/float_mode.h"
#include "base/os/files.h"
#include "rasterizer/draw.h"
#include "s3dref/stage.h"
#include "scene/format/format_keys.h"
#include "scene/format/value_reader.h"
#include "scene/model/script.h"

namespace s3dref::scene {
namespace {

std::string signatureOf(const Method& method) {
  std::vector<std::string> names;
  for (const Parameter& parameter : method.parameters)
    names.push_back(fmt::format(fmt::runtime(parameter.fallback ? "[{}]" : "{}"), parameter.name));
  return fmt::format("{}({})", method.name, fmt::join(names, ", "));
}

// `receiver` is none for the context.
const Method& findMethod(const JsonValue& name, bool isProperty, std::optional<ResourceKind> receiver) {
  const std::string_view text = name.string();
  const std::span<const Method> methods = receiver ? resourceMethods() : contextMethods();
  const auto fits = [&](const Method& method) {
    return (method.role == Role::property) == isProperty && (!receiver || method.kind == receiver);
  };
  for (const Method& method : methods) {
    if (method.name == text && fits(method)) return method;
  }

  const auto has = [&](std::span<const Method> all) {
    return std::any_of(all.begin(), all.end(), [&](const Method& method) { return method.name == text; });
  };
  if (!receiver && has(contextMethods()))
    name.fail(isProperty ? "this is a method: use 'call', not 'set'"
                         : "this is a property: use 'set', not 'call'");
  if (!receiver && has(resourceMethods()))
    name.fail("this is a resource's method: name the resource with 'on'");
  if (!isProperty && has(contextMethods())) name.fail("this is the context's method: leave out 'on'");
  std::vector<std::string_view> known;
  for (const Method& method : methods) {
    if (fits(method)) known.push_back(method.name);
  }
  const std::string what = isProperty ? "property" : "call";
  name.fail(unknownName(receiver ? fmt::format("{} {}", nameOf(*receiver), what) : what, text, known));
}

// The text, a copy of its strings, and for each value a node and a view. Only the first value has no mark
// before it.
std::uint64_t bytesToParse(std::string_view text) {
  const auto isMark = [](char c) { return c == ',' || c == ':' || c == '[' || c == '{'; };
  return 2 * text.size() +
         std::count_if(text.begin(), text.end(), isMark) * (sizeof(JsonTape::Node) + sizeof(JsonValue));
}

class ScriptReader {
 public:
  ScriptReader(Script& script, std::string_view text, const std::filesystem::path& folder,
               const LoadOptions& options)
      : script_(script),
        text_(text),
        assets_(*script.assets, folder, options),
        names_(script.resources),
        values_(assets_, names_) {}

  void read() {
    try {
      assets_.charge(bytesToParse(text_), 0);
      tape_ = parseJson(text_);
      const JsonValue root(tape_);
      readSettings(root);
      const std::size_t stage = root.find("stage").value_or(root).offset();
      if (stage > root.at("calls").offset()) callsEnd_ = stage;
      const std::vector<JsonValue> calls = root.at("calls").elements();
      assets_.charge(calls.size() * sizeof(Call), root.at("calls").offset());
      script_.calls.reserve(calls.size());
      for (const JsonValue& call : calls) readCall(call);
      assets_.decodeImages();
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

  void readCall(const JsonValue& json) {
    Call& call = script_.calls.emplace_back();
    call.index = script_.calls.size() - 1;
    line_ += countLineEnds(text_.substr(0, json.offset()).substr(starts_.empty() ? 0 : starts_.back()));
    call.line = line_;
    starts_.push_back(json.offset());

    callName_ = {};
    readReceiverAndMethod(json, call);
    if (const auto value = json.find("throws")) call.throws = static_cast<int>(value->integer(1, 9999));
    if (const auto value = json.find("note")) value->string();
    readArguments(json, call);
    trackResources(json, call);
    if (call.method->yieldsFrame() && call.throws == 0) ++script_.frameCount;
    for (std::string& warning : values_.warnings) script_.remarks.push_back({call.index, std::move(warning)});
    values_.warnings.clear();
  }

  void readReceiverAndMethod(const JsonValue& json, Call& call) {
    const std::optional<JsonValue> method = json.find("call");
    const std::optional<JsonValue> property = json.find("set");
    if (method.has_value() == property.has_value()) {
      json.allowKeys(kCallKeys);
      json.fail("a call needs either the key 'call' or the key 'set'");
    }
    const JsonValue name = method ? *method : *property;
    callName_ = name.string();
    json.allowKeys(kCallKeys);

    std::optional<ResourceKind> receiver;
    if (const auto on = json.find("on")) {
      call.resource = names_.find(*on);
      receiver = names_[call.resource].kind;
      call.viewport = names_[call.resource].viewport;
    }
    if (const auto viewport = json.find("viewport")) {
      const auto index = static_cast<int>(viewport->integer(0, Stage::kStage3DCount - 1));
      if (index >= std::ssize(script_.viewports))
        viewport->fail(fmt::format("'stage' lists no viewport {}", index));
      if (receiver && index != call.viewport)
        viewport->fail(fmt::format("the resource belongs to viewport {}", call.viewport));
      call.viewport = index;
    }
    call.method = &findMethod(name, property.has_value(), receiver);
    if (call.method->needsStage && !script_.stage)
      name.fail("this has no effect unless the scene has the key 'stage'");
  }

  void readArguments(const JsonValue& json, Call& call) {
    const std::vector<Parameter>& parameters = call.method->parameters;
    const std::optional<JsonValue> list = json.find("args");
    const std::vector<JsonValue> given = list ? list->elements() : std::vector<JsonValue>();
    if (given.size() > parameters.size())
      given[parameters.size()].fail("too many arguments for " + signatureOf(*call.method));
    assets_.charge(parameters.size() * sizeof(Value), json.offset());
    call.arguments.reserve(parameters.size());
    for (std::size_t at = 0; at < parameters.size(); ++at) {
      const Parameter& parameter = parameters[at];
      if (at >= given.size() && !parameter.fallback) {
        list.value_or(json).fail(
            fmt::format("the argument {} of {} is missing", parameter.name, signatureOf(*call.method)));
      }
      try {
        call.arguments.push_back(at < given.size() ? values_.read(given[at], parameter)
                                                   : *parameter.fallback);
      } catch (const JsonError& error) {
        throw JsonError(error.offset, fmt::format("{}: {}", parameter.name, error.what()));
      }
    }
  }

  void trackResources(const JsonValue& json, Call& call) {
    const std::optional<JsonValue> id = json.find("id");
    if (call.method->role == Role::create) {
      call.resource = names_.create(call.throws == 0 ? id : std::nullopt, *call.method->kind, call.viewport);
    } else if (id) {
      id->fail("only a call that creates a resource takes an 'id'; 'on' names the one that receives a call");
    } else if (call.method->role == Role::dispose) {
      call.resource >= 0 ? names_.dispose(call.resource) : names_.disposeViewport(call.viewport);
    }
  }

  // "call 7 (setCulling): ", if `offset` is in a call that has been reached.
  std::string whereInScene(std::size_t offset) const {
    const auto after = std::upper_bound(starts_.begin(), starts_.end(), offset);
    if (after == starts_.begin() || offset >= callsEnd_) return "";
    const Call& call = script_.calls[after - starts_.begin() - 1];
    if (call.method != nullptr) return fmt::format("call {} ({}): ", call.index, call.method->name);
    if (callName_.empty()) return fmt::format("call {}: ", call.index);
    return fmt::format("call {} ({}): ", call.index, printable(callName_));
  }

  Script& script_;
  std::string_view text_;
  JsonTape tape_;
  AssetLoader assets_;
  ResourceNames names_;
  ValueReader values_;
  std::vector<std::size_t> starts_;  // of each call in the text
  std::size_t callsEnd_ = std::string_view::npos;
  int line_ = 1;
  std::string_view callName_;  // as written, for a call whose method is not known yet
};

}  // namespace

Script parseScript(std::string_view json, const std::string& name, const std::filesystem::path& folder,
                   const LoadOptions& options) {
  const DefaultFloatMode floatMode;  // decimals are rounded to binary64, and then to binary32
  Script script;
  script.name = name;
  script.maxMemory = options.maxMemory;
  ScriptReader(script, json, folder, options).read();
  return script;
}

Script loadScript(const std::filesystem::path& file, const LoadOptions& options) {
  std::error_code ignored;
  const std::filesystem::path path = is_directory(file, ignored) ? file / "scene.json" : file;
  try {
    return parseScript(readTextFile(path, kMaxJsonBytes), path.string(),
                       path.has_parent_path() ? path.parent_path() : ".", options);
  } catch (const FileError& error) {
    throw SceneError(error.what());
  }
}

}  // namespace s3dref::scene
