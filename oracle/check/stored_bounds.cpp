#include "oracle/check/stored_bounds.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <climits>

#include "base/image/image_file.h"
#include "base/json/json.h"
#include "base/os/files.h"
#include "oracle/check/other_levels.h"
#include "oracle/gpu/gpu_words.h"
#include "oracle/verdict/doubts.h"
#include "oracle/verdict/frame_ranges.h"
#include "scene/cut/warnings.h"
#include "scene/format/script_hash.h"
#include "scene/render.h"

namespace s3dref::oracle {
namespace {

constexpr int kBoundsFormat = 1;
constexpr const char* kManifestName = "bounds.json";

constexpr std::uint32_t kUndrawn = 0xFF000000;

BitmapData pictureOfDrawn(const FrameBounds& bounds) {
  BitmapData picture(bounds.low.width, bounds.low.height);
  std::ranges::transform(bounds.lastDraw, picture.pixels.begin(),
                         [](std::int32_t call) { return call == kNoCall ? kUndrawn : ~0U; });
  return picture;
}

GpuModel gpuInManifest(const JsonValue& root) {
  const JsonValue precision = root.at("precision");
  const auto* name = std::ranges::find(kPrecisionNames, precision.string());
  if (name == kPrecisionNames.end()) {
    precision.fail(unknownName("precision", precision.string(), kPrecisionNames));
  }
  GpuModel gpu{static_cast<Precision>(name - kPrecisionNames.begin()),
               static_cast<int>(root.at("subpixel_bits").integer(4, 8))};
  for (const JsonValue& count : root.at("samples").elements()) {
    gpu.sampleCounts.push_back(static_cast<int>(count.integer(1, raster::kMaxSamples)));
  }
  return gpu;
}

std::string fileNameInManifest(const JsonValue& name) {
  const std::filesystem::path path = name.string();
  if (path.empty() || path != path.filename()) name.failExpecting("the name of a file in this folder");
  return path.string();
}

std::vector<std::string> linesInManifest(const JsonValue& object, std::string_view key) {
  std::vector<std::string> lines;
  if (const auto list = object.find(key)) {
    for (const JsonValue& line : list->elements()) lines.emplace_back(line.string());
  }
  return lines;
}

BoundsManifest manifestFrom(const JsonValue& root, const std::filesystem::path& file) {
  if (const JsonValue format = root.at("s3dref_bounds"); format.number() != kBoundsFormat) {
    format.fail(fmt::format("its format is {}, and this s3dref reads {}", format.number(), kBoundsFormat));
  }
  BoundsManifest manifest{file, static_cast<int>(root.at("rules_revision").integer(1, INT_MAX)),
                          gpuInManifest(root)};
  for (const JsonValue& frame : root.at("frames").elements()) {
    StoredFrame& stored = manifest.frames.emplace_back(StoredFrame{
        static_cast<int>(frame.at("frame").integer(0, INT_MAX)), fileNameInManifest(frame.at("low")),
        fileNameInManifest(frame.at("high")), frame.at("judged_share").number()});
    if (const auto names = frame.find("references")) {
      for (const JsonValue& name : names->elements()) stored.references.push_back(fileNameInManifest(name));
    }
    if (const auto name = frame.find("drawn")) stored.drawn = fileNameInManifest(*name);
    stored.doubts = linesInManifest(frame, "unjudged");
  }
  manifest.warnings = linesInManifest(root, "warnings");
  if (const auto hash = root.find("scene_hash")) {
    manifest.sceneHash = hash->string();
    manifest.scene = root.at("scene").string();
  }
  if (manifest.frames.empty()) root.at("frames").failExpecting("at least one frame");
  return manifest;
}

}  // namespace

std::string manifestAsJson(const BoundsManifest& manifest) {
  nlohmann::ordered_json json = {
      {"s3dref_bounds", kBoundsFormat},
      {"rules_revision", manifest.rulesRevision},
      {"scene", manifest.scene},
      {"scene_hash", manifest.sceneHash},
      {"precision", kPrecisionNames[static_cast<std::size_t>(manifest.gpu.precision)]},
      {"subpixel_bits", manifest.gpu.subPixelBits},
      {"samples", manifest.gpu.sampleCounts},
      {"warnings", manifest.warnings}};
  for (const StoredFrame& frame : manifest.frames) {
    json["frames"].push_back({{"frame", frame.index},
                              {"low", frame.low},
                              {"high", frame.high},
                              {"drawn", frame.drawn},
                              {"references", frame.references},
                              {"judged_share", frame.judgedShare},
                              {"narrow_share", frame.narrowShare},
                              {"unjudged", frame.doubts}});
  }
  return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

BoundsManifest storeBounds(const scene::Script& script, BoundsOptions options,
                           const std::filesystem::path& folder) {
  BoundsManifest manifest{folder / kManifestName, kRulesRevision, options.gpu};
  manifest.scene = proximate(absolute(std::filesystem::path(script.name)), absolute(folder)).generic_string();
  manifest.sceneHash = scene::hashOfScript(script);
  if (options.onlyFrame) options = forOneFrame(script, std::move(options));
  manifest.warnings = options.excerpt ? options.excerpt->warnings : scene::warningsOf(script);
  const std::size_t digits = std::to_string(scene::lastFrameOf(script)).size();
  std::vector<std::pair<std::string, std::vector<std::uint8_t>>> files;
  computeBounds(script, options, [&](FrameBounds&& bounds) {
    requirePixels(script, bounds);
    const std::string ending = options.onlyFrame ? ".png" : fmt::format("-{:0{}}.png", bounds.index, digits);
    const auto add = [&](const std::string& stem, const BitmapData& image) {
      return files.emplace_back(stem + ending, encodePng(image)).first;
    };
    const RangeVerdict own = judgeByRanges(bounds, bounds.references.front());
    if (own.judgedShare < 1) addOtherLevelsOfDetail(script, options, bounds);
    StoredFrame frame{bounds.index,
                      add("low", bounds.low),
                      add("high", bounds.high),
                      own.judgedShare,
                      own.narrowShare,
                      add("drawn", pictureOfDrawn(bounds)),
                      {},
                      describeDoubts(script, bounds)};
    for (const BitmapData& image : bounds.references) {
      const std::size_t number = frame.references.size();
      frame.references.push_back(add(number == 0 ? "reference" : fmt::format("reading{}", number), image));
    }
    manifest.frames.push_back(std::move(frame));
  });

  for (const auto& [name, bytes] : files) writeFile(folder / name, bytes);
  writeFile(manifest.file, manifestAsJson(manifest));
  return manifest;
}

bool holdsBounds(const std::filesystem::path& path) {
  std::error_code absent;
  return path.filename() == kManifestName ||
         (exists(path / kManifestName, absent) && !exists(path / "scene.json", absent));
}

BoundsManifest readManifest(const std::filesystem::path& path, Limits limits) {
  std::error_code absent;
  const std::filesystem::path file = is_directory(path, absent) ? path / kManifestName : path;
  const std::string text = readTextFile(file, limits, kMaxJsonBytes);
  try {
    const JsonTape tape = parseJson(text, limits);
    return manifestFrom(JsonValue(tape), file);
  } catch (const JsonError& error) {
    throw FileError(fmt::format("{}:{}", file.string(), placeOf(text, error.offset).line),
                    fmt::format("not a manifest of bounds: {}", error.what()));
  }
}

const StoredFrame& storedFrame(const BoundsManifest& manifest, std::optional<int> frame) {
  const int wanted = frame.value_or(manifest.frames.back().index);
  const auto stored = std::ranges::find(manifest.frames, wanted, &StoredFrame::index);
  if (stored == manifest.frames.end()) {
    throw FileError(manifest.file, fmt::format("frame {} is not among those stored", wanted));
  }
  return *stored;
}

FrameBounds readBounds(const BoundsManifest& manifest, const StoredFrame& stored, Limits limits) {
  const std::filesystem::path folder = manifest.file.parent_path();
  FrameBounds bounds{stored.index, readPng(folder / stored.low, limits), {}, {}};
  const auto read = [&](const std::string& name) {
    BitmapData image = readPng(folder / name, limits);
    if (image.width != bounds.low.width || image.height != bounds.low.height)
      throw FileError(folder / name, "its size is not that of " + stored.low);
    return image;
  };
  bounds.high = read(stored.high);
  if (nearestLegalImage(bounds, bounds.low) != bounds.low)
    throw FileError(folder / stored.high, "some of its values are below those of " + stored.low);
  for (const std::string& name : stored.references) bounds.references.push_back(read(name));
  bounds.lastDraw.resize(bounds.low.pixels.size(), 0);
  if (!stored.drawn.empty()) {
    std::ranges::transform(read(stored.drawn).pixels, bounds.lastDraw.begin(),
                           [](std::uint32_t pixel) { return pixel == kUndrawn ? kNoCall : 0; });
  }
  return bounds;
}

std::optional<std::string> whyNotOf(const scene::Script& script, const BoundsManifest& manifest) {
  if (manifest.sceneHash == scene::hashOfScript(script)) return std::nullopt;
  return fmt::format("these bounds {}; run 's3dref bounds' again",
                     manifest.sceneHash.empty()
                         ? "do not say which scene they came from"
                         : fmt::format("are not those of {} as it is now", script.name));
}

}  // namespace s3dref::oracle
