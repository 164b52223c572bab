#include "record/recipe.h"

#include <fmt/format.h>

#include "base/json/json_file.h"
#include "record/movie/input_events.h"
#include "scene/format/format_keys.h"
#include "scene/format/project_files.h"

namespace s3dref::record {
namespace {

scene::FrameRange framesIn(const JsonValue& json) {
  const std::vector<JsonValue> ends =
      json.kind() == JsonKind::array ? json.elements() : std::vector{json, json};
  if (ends.size() != 2) json.failExpecting("a frame, or [first, last]");
  const std::int64_t first = ends[0].integer(0, kLatestFrame);
  return {static_cast<int>(first), static_cast<int>(ends[1].integer(first, kLatestFrame))};
}

StageSize sizeIn(const JsonValue& json) {
  const std::vector<JsonValue> sides = json.elements();
  if (sides.size() != 2) json.failExpecting("[width, height]");
  return {static_cast<int>(sides[0].integer(1, kLargestStageSide)),
          static_cast<int>(sides[1].integer(1, kLargestStageSide))};
}

double secondsIn(const JsonValue& json, double most) {
  if (json.number() <= 0 || json.number() > most)
    json.fail(fmt::format("the seconds must be above 0, and at most {}", most));
  return json.number();
}

std::filesystem::path readRecipeKeys(const JsonValue& json, const std::filesystem::path& file,
                                     RecordOptions& options) {
  json.allowKeys({"stage3d", "record", "frames", "input", "size", "root", "map", "wait", "timeout"});
  json.at("stage3d").integer(scene::kFormatVersion, scene::kFormatVersion);
  const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
  const auto pathIn = [&, root = scene::rootAround(folder)](const JsonValue& name) {
    scene::resolveWithin(root, folder, name);
    return file.parent_path() / name.string();
  };
  RunOptions& run = options.run;
  if (const auto value = json.find("frames"); value && !options.frames) options.frames = framesIn(*value);
  if (const auto value = json.find("size"); value && !run.stageSize) run.stageSize = sizeIn(*value);
  if (const auto value = json.find("root"); value && run.root.empty()) run.root = pathIn(*value);
  if (const auto value = json.find("wait"); value && !run.secondsToWait)
    run.secondsToWait = secondsIn(*value, kMostSecondsToWait);
  if (const auto value = json.find("timeout"); value && !run.secondsToHang)
    run.secondsToHang = secondsIn(*value, kMostSecondsToHang);
  if (const auto value = json.find("input"); value && run.inputEvents.empty()) {
    const bool isInPlace = value->kind() == JsonKind::array;
    run.inputEvents = isInPlace ? file : pathIn(*value);
    if (isInPlace) run.spelledEvents = spellInputEvents(*value);
  }
  if (const auto list = json.find("map")) {
    for (const JsonValue& mapping : list->elements()) {
      mapping.allowKeys({"url", "folder"});
      run.mappings.push_back({std::string(mapping.at("url").string()), pathIn(mapping.at("folder"))});
    }
  }
  return pathIn(json.at("record"));
}

}  // namespace

std::filesystem::path readRecipe(const std::filesystem::path& file, RecordOptions& options) {
  return readJsonFile(file, options.run.limits, kMaxJsonBytes,
                      [&](const JsonValue& json) { return readRecipeKeys(json, file, options); });
}

}  // namespace s3dref::record
