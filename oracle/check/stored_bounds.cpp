#include "oracle/check/stored_bounds.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>

#include "oracle/check/frame_ranges.h"
#include "oracle/check/gpu_words.h"
#include "scene/files.h"
#include "scene/image_file.h"
#include "scene/json.h"
#include "scene/render.h"

namespace s3dref::oracle {
namespace {

constexpr int kBoundsFormat = 1;
constexpr const char* kManifestName = "bounds.json";

GpuModel gpuInManifest(const scene::JsonValue& root) {
  const scene::JsonValue precision = root.at("precision");
  const auto* name = std::ranges::find(kPrecisionNames, precision.string());
  if (name == kPrecisionNames.end()) {
    precision.fail(scene::unknownName("precision", precision.string(), kPrecisionNames));
  }
  GpuModel gpu{static_cast<Precision>(name - kPrecisionNames.begin()),
               static_cast<int>(root.at("subpixel_bits").integer(4, 8))};
  for (const scene::JsonValue& count : root.at("samples").elements()) {
    gpu.sampleCounts.push_back(static_cast<int>(count.integer(1, raster::kMaxSamples)));
  }
  return gpu;
}

std::string fileNameInManifest(const scene::JsonValue& name) {
  const std::filesystem::path path = name.string();
  if (path.empty() || path != path.filename()) name.failExpecting("the name of a file in this folder");
  return path;
}

BoundsManifest manifestFrom(const scene::JsonValue& root, const std::filesystem::path& file) {
  if (const scene::JsonValue format = root.at("s3dref_bounds"); format.number() != kBoundsFormat) {
    format.fail(fmt::format("its format is {}, and this s3dref reads {}", format.number(), kBoundsFormat));
  }
  BoundsManifest manifest{file, static_cast<int>(root.at("rules_revision").integer(1, INT_MAX)),
                          gpuInManifest(root)};
  for (const scene::JsonValue& frame : root.at("frames").elements()) {
    manifest.frames.push_back({static_cast<int>(frame.at("frame").integer(0, INT_MAX)),
                               fileNameInManifest(frame.at("low")), fileNameInManifest(frame.at("high")),
                               frame.at("judged_share").number()});
  }
  if (manifest.frames.empty()) root.at("frames").failExpecting("at least one frame");
  return manifest;
}

}  // namespace

std::string manifestAsJson(const BoundsManifest& manifest) {
  std::vector<std::string> frames;
  frames.reserve(manifest.frames.size());
  for (const StoredFrame& frame : manifest.frames) {
    frames.push_back(fmt::format(R"(    {{"frame": {}, "low": "{}", "high": "{}", "judged_share": {}}})",
                                 frame.index, frame.low, frame.high, frame.judgedShare));
  }
  return fmt::format(R"({{
  "s3dref_bounds": {},
  "rules_revision": {},
  "precision": "{}",
  "subpixel_bits": {},
  "samples": [{}],
  "frames": [
{}
  ]
}}
)",
                     kBoundsFormat, manifest.rulesRevision,
                     kPrecisionNames[static_cast<std::size_t>(manifest.gpu.precision)],
                     manifest.gpu.subPixelBits, fmt::join(manifest.gpu.sampleCounts, ", "),
                     fmt::join(frames, ",\n"));
}

BoundsManifest storeBounds(const scene::Script& script, const BoundsOptions& options,
                           const std::filesystem::path& folder) {
  BoundsManifest manifest{folder / kManifestName, kRulesRevision, options.gpu};
  const std::size_t digits = std::to_string(scene::lastFrameOf(script)).size();
  std::vector<std::pair<std::string, std::vector<std::uint8_t>>> files;
  computeBounds(script, options, [&](FrameBounds&& bounds) {
    requirePixels(script, bounds);
    const std::string ending = options.onlyFrame ? ".png" : fmt::format("-{:0{}}.png", bounds.index, digits);
    const StoredFrame& frame = manifest.frames.emplace_back(StoredFrame{
        bounds.index, "low" + ending, "high" + ending, judgeByRanges(bounds, bounds.low).judgedShare});
    files.emplace_back(frame.low, scene::encodePng(bounds.low));
    files.emplace_back(frame.high, scene::encodePng(bounds.high));
  });
  for (const auto& [name, bytes] : files) scene::writeFile(folder / name, bytes);
  scene::writeFile(manifest.file, manifestAsJson(manifest));
  return manifest;
}

bool holdsBounds(const std::filesystem::path& path) {
  std::error_code absent;
  return path.filename() == kManifestName ||
         (exists(path / kManifestName, absent) && !exists(path / "scene.json", absent));
}

BoundsManifest readManifest(const std::filesystem::path& path) {
  std::error_code absent;
  const std::filesystem::path file = is_directory(path, absent) ? path / kManifestName : path;
  const std::string text = scene::readTextFile(file, scene::kMaxJsonBytes);
  try {
    const scene::JsonTape tape = scene::parseJson(text);
    return manifestFrom(scene::JsonValue(tape), file);
  } catch (const scene::JsonError& error) {
    throw scene::FileError(fmt::format("{}:{}", file.string(), scene::placeOf(text, error.offset).line),
                           fmt::format("not a manifest of bounds: {}", error.what()));
  }
}

FrameBounds readBounds(const BoundsManifest& manifest, std::optional<int> frame) {
  const int wanted = frame.value_or(manifest.frames.back().index);
  const auto stored = std::ranges::find(manifest.frames, wanted, &StoredFrame::index);
  if (stored == manifest.frames.end()) {
    throw scene::FileError(manifest.file, fmt::format("frame {} is not among those stored", wanted));
  }
  const std::filesystem::path folder = manifest.file.parent_path();
  FrameBounds bounds{wanted, scene::readPng(folder / stored->low), scene::readPng(folder / stored->high), {}};
  const auto refusal = [&](const char* cause) {
    return scene::FileError(folder / stored->high, fmt::format("{} {}", cause, stored->low));
  };
  if (bounds.low.width != bounds.high.width || bounds.low.height != bounds.high.height) {
    throw refusal("its size is not that of");
  }
  if (nearestLegalImage(bounds, bounds.low) != bounds.low)
    throw refusal("some of its values are below those of");
  bounds.lastDraw.resize(bounds.low.pixels.size(), kNoCall);
  return bounds;
}

}  // namespace s3dref::oracle
