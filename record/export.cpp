#include "record/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/web/parts.h"
#include "base/os/files.h"
#include "record/swf/movie.h"
#include "scene/format/script_writer.h"
#include "scene/model/call_arguments.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::record {
namespace {

void refuseVideo(const scene::Script& script) {
  constexpr std::string_view kWhy = "a movie's video can come only from a stream or a camera";
  if (script.stage && !script.stage->videos.empty())
    throw SceneError(fmt::format("{}: its stage has videos, and {}", script.name, kWhy));
  for (const scene::Call& call : script.calls) {
    if (call.method->name == "uploadFrame")
      throw SceneError(fmt::format("{}: {}", scene::describeCall(script, call), kWhy));
  }
}

bool hasColourAboveAlpha(const scene::Value& value) {
  const auto* bitmap = std::get_if<const BitmapData*>(&value);
  return bitmap != nullptr && *bitmap != nullptr &&
         std::ranges::any_of((*bitmap)->pixels, [](std::uint32_t argb) {
           return std::max({argb >> 16 & 255, argb >> 8 & 255, argb & 255}) > argb >> 24;
         });
}

[[noreturn]] void refuseBitmap(const std::string& place) {
  throw SceneError(place + ": a movie's BitmapData cannot hold a colour above its alpha, as this one does");
}

// The same upload from a byte array. Only a bgra texture takes the bitmap's bytes.
void uploadAsBytes(scene::Script& script, scene::Call& upload, const scene::Call& creation) {
  const bool cube = upload.method->kind == ResourceKind::cubeTexture;
  const auto* format = std::get_if<double>(&creation.arguments[cube ? 1 : 2]);
  if (format == nullptr || *format != static_cast<double>(TextureFormat::bgra))
    refuseBitmap(scene::describeCall(script, upload));
  const std::size_t last = upload.arguments.size() - 1;
  const int level = last > 0 ? std::clamp(scene::integerAt(upload, last), 0, 30) : 0;
  const auto side = [&](std::size_t at) {
    return std::clamp(scene::integerAt(creation, at) >> level, 1, raster::kMaxTargetSide);
  };
  raster::Texels texels =
      stage3d::texelsFrom(*std::get<const BitmapData*>(upload.arguments[0]), side(0), side(cube ? 0 : 1));

  std::vector<scene::Value> arguments = {
      ByteSpan(script.assets->byteArrays.emplace_back(std::move(texels.bytes))), 0.0};
  arguments.insert(arguments.end(), upload.arguments.begin() + 1, upload.arguments.end());
  const char* name =
      upload.method->name.ends_with("Async") ? "uploadFromByteArrayAsync" : "uploadFromByteArray";
  scene::Call asBytes = scene::makeCall(name, std::move(arguments), upload.method->kind);
  upload.method = asBytes.method;
  upload.arguments = std::move(asBytes.arguments);
}

// A real BitmapData would darken a colour that is above its alpha.
scene::Script withExactBitmaps(scene::Script script) {
  if (script.stage && hasColourAboveAlpha(script.stage->displayList))
    refuseBitmap(script.name + ": displayList");
  std::vector<const scene::Call*> creations(script.resources.size());
  for (scene::Call& call : script.calls) {
    if (call.method->role == scene::Role::create) creations[call.resource] = &call;
    if (call.throws != 0 || std::ranges::none_of(call.arguments, hasColourAboveAlpha)) continue;
    if (call.resource < 0) refuseBitmap(scene::describeCall(script, call));
    uploadAsBytes(script, call, *creations[call.resource]);
  }
  return script;
}

// Large enough for every back buffer that is shown.
void fitStage(swf::Movie& movie, const scene::Script& script) {
  if (script.stage) return movie.resize(script.stage->width, script.stage->height);
  constexpr double kLargestSide = 16384;
  double width = 1;
  double height = 1;
  for (const scene::Call& call : script.calls) {
    if (call.method->name != "configureBackBuffer" || call.throws != 0) continue;
    width = std::clamp(std::get<double>(call.arguments[0]), width, kLargestSide);
    height = std::clamp(std::get<double>(call.arguments[1]), height, kLargestSide);
  }
  movie.resize(static_cast<int>(width), static_cast<int>(height));
}

// As player/Bundle.hx reads it.
void appendBundle(swf::Bytes& out, const scene::WrittenScene& written) {
  const auto appendSized = [&out](const auto& part) {
    swf::appendU32(out, static_cast<std::uint32_t>(part.size()));
    out.insert(out.end(), part.begin(), part.end());
  };
  appendSized(std::string_view("scene.json"));
  appendSized(written.json);
  for (const scene::SideFile& file : written.sideFiles) {
    appendSized(file.name);
    appendSized(file.bytes);
  }
}

}  // namespace

void exportMovie(const scene::Script& script, const std::filesystem::path& file) {
  refuseVideo(script);
  const scene::Script exact = withExactBitmaps(script);

  const std::filesystem::path player = backends::web::builtPart("player.swf");
  swf::Movie movie = swf::loadMovie(player);
  fitStage(movie, script);
  constexpr std::size_t kBeforeData = 6;  // the character's id, and a reserved word
  const auto data = std::ranges::find(movie.tags, swf::TagCode::defineBinaryData, &swf::Tag::code);
  if (data == movie.tags.end()) throw FileError(player, "it has no place for a scene");
  data->body.resize(kBeforeData);
  appendBundle(data->body, scene::writeScript(exact, scene::SceneStyle::plain));
  try {
    writeFile(file, swf::encodeMovie(movie));
  } catch (const swf::FormatError& error) {
    throw FileError(file, error.what());
  }
}

}  // namespace s3dref::record
