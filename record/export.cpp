#include "record/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "backends/web/parts.h"
#include "base/os/files.h"
#include "rasterizer/argb.h"
#include "record/swf/movie.h"
#include "scene/format/script_writer.h"
#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::record {
namespace {

void refuseVideo(const scene::Script& script) {
  constexpr std::string_view kWhy = "a movie's video can come only from a stream or a camera";
  if (script.stage && !script.stage->videos.empty())
    throw SceneError(fmt::format("{}: its stage has videos, and {}", script.name, kWhy));
  for (const scene::Call& call : script.calls) {
    if (call.is<calls::UploadVideoFrame>())
      throw SceneError(fmt::format("{}: {}", scene::describeCall(script, call), kWhy));
  }
}

bool hasColourAboveAlpha(calls::Bitmap bitmap) {
  return bitmap != nullptr && std::ranges::any_of(bitmap->pixels, [](std::uint32_t pixel) {
           return argb::highestLevel(pixel) > argb::alpha(pixel);
         });
}

[[noreturn]] void refuseBitmap(const std::string& place) {
  throw SceneError(place + ": a movie's BitmapData cannot hold a colour above its alpha, as this one does");
}

// The same upload from a byte array. Only a bgra texture takes the bitmap's bytes.
void addAsBytes(scene::ScriptBuilder& scene, const scene::Call& upload, const BitmapData& bitmap,
                calls::FaceAndLevel image) {
  const ResourceInfo texture =
      textureMadeBy(creatorOf(scene.soFar(), upload.resource)).value_or(ResourceInfo{});
  if (texture.format != TextureFormat::bgra) refuseBitmap(describeCall(scene.soFar(), upload));
  const auto side = [&](int whole) {
    return std::clamp(whole >> std::clamp(image.level, 0, 30), 1, raster::kMaxTargetSide);
  };
  const std::vector<std::uint8_t> bytes =
      stage3d::texelsFrom(bitmap, side(texture.width), side(texture.height)).bytes;
  if (texture.kind == ResourceKind::cubeTexture)
    return scene.repeat(upload, calls::UploadCubeTexels{bytes, 0, image.face, image.level});
  if (texture.kind == ResourceKind::texture)
    return scene.repeat(upload, calls::UploadTexels{bytes, 0, image.level});
  scene.repeat(upload, calls::UploadRectangleTexels{bytes, 0});
}

// A real BitmapData would darken a colour that is above its alpha.
scene::Script withExactBitmaps(const scene::Script& script) {
  if (script.stage && hasColourAboveAlpha(script.stage->displayList))
    refuseBitmap(script.name + ": displayList");
  scene::ScriptBuilder exact(firstCalls(script, 0), 0);
  for (const scene::Call& call : script.calls) {
    if (const auto* layer = call.find<calls::DisplayList>();
        layer != nullptr && hasColourAboveAlpha(layer->value))
      refuseBitmap(describeCall(script, call));
    call.visit([&]<class Kind>(const Kind& upload) {
      if constexpr (calls::BitmapUpload<Kind>) {
        if (call.throws == 0 && hasColourAboveAlpha(upload.source))
          return addAsBytes(exact, call, *upload.source, calls::FaceAndLevel(upload));
      }
      exact.repeat(call);
    });
  }
  return std::move(exact).build();
}

// Large enough for every back buffer that is shown.
void fitStage(swf::Movie& movie, const scene::Script& script) {
  if (script.stage) return movie.resize(script.stage->width, script.stage->height);
  int width = 1;
  int height = 1;
  for (const scene::Call& call : script.calls) {
    const auto* back = call.find<calls::ConfigureBackBuffer>();
    if (back == nullptr || call.throws != 0) continue;
    width = std::clamp(back->width, width, raster::kMaxTargetSide);
    height = std::clamp(back->height, height, raster::kMaxTargetSide);
  }
  movie.resize(width, height);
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
    writeFile(file, swf::encodeMovie(movie, swf::Compression::zlib, script.limits));
  } catch (const swf::FormatError& error) {
    throw FileError(file, error.what());
  }
}

}  // namespace s3dref::record
