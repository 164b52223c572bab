#include <algorithm>
#include <cstring>

#include "conform/judge/bindings.h"
#include "conform/reduce/stages.h"
#include "rasterizer/resources.h"
#include "scene/model/call_arguments.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/profile_limits.h"

namespace s3dref::conform {
namespace {

struct TextureSize {
  int width;
  int height;

  TextureSize level(int number) const {
    return {std::max(1, width >> number), std::max(1, height >> number)};
  }
};

bool attemptArgument(Shrinker& shrinker, std::size_t index, std::size_t argument, int value) {
  scene::Call call = shrinker.best().calls[index];
  if (integerAt(call, argument) <= value) return false;
  call.arguments[argument] = 1.0 * value;
  return shrinker.attempt(withCallReplaced(shrinker.best(), index, {call}));
}

int bytesPerUploadedTexel(TextureFormat format) {
  if (format == TextureFormat::rgbaHalfFloat) return 8;
  return format == TextureFormat::bgrPacked565 || format == TextureFormat::bgraPacked4444 ? 2 : 4;
}

// Makes an upload of a level of size `from` upload every other texel, for the next size down.
void halveUpload(scene::Call& upload, TextureSize from, int texelBytes, scene::Assets& assets) {
  const TextureSize to = from.level(1);
  const auto forEachTexel = [&](const auto& copy) {
    for (int y = 0; y < to.height; ++y) {
      for (int x = 0; x < to.width; ++x)
        copy(x * from.width / to.width, y * from.height / to.height, y * to.width + x);
    }
  };
  if (const auto* bitmap = std::get_if<const BitmapData*>(&upload.arguments.front())) {
    const BitmapData& large = **bitmap;
    BitmapData& small = assets.bitmaps.emplace_back(to.width, to.height);
    forEachTexel([&](int x, int y, int at) {
      small.pixels[at] = x < large.width && y < large.height ? large.at(x, y) : 0;
    });
    upload.arguments[0] = &small;
  } else if (const auto* large = std::get_if<ByteSpan>(&upload.arguments.front())) {
    const std::size_t size = texelBytes;
    std::vector<std::uint8_t>& small = assets.byteArrays.emplace_back(size * to.width * to.height);
    forEachTexel([&](int x, int y, int at) {
      const std::size_t offset =
          static_cast<std::uint32_t>(integerAt(upload, 1)) + size * (y * from.width + x);
      if (offset + size <= large->size()) std::memcpy(&small[size * at], &(*large)[offset], size);
    });
    upload.arguments[0] = ByteSpan(small);
    upload.arguments[1] = 0.0;
  }
}

// None if it has one texel, or is filled from an ATF file.
std::optional<scene::Script> withTextureHalved(scene::Script script, int texture) {
  scene::Call& creation = script.calls[creatorOf(script, texture).index];
  const std::size_t heightAt = creation.method->kind == ResourceKind::cubeTexture ? 0 : 1;
  const TextureSize size{integerAt(creation, 0), integerAt(creation, heightAt)};
  const int texelBytes = bytesPerUploadedTexel(static_cast<TextureFormat>(integerAt(creation, heightAt + 1)));
  const int lastLevel = raster::fullChainLength(size.width, size.height) - 1;
  if (lastLevel == 0) return std::nullopt;
  creation.arguments[0] = 1.0 * size.level(1).width;
  creation.arguments[heightAt] = 1.0 * size.level(1).height;

  std::vector<bool> surplus(script.calls.size());
  for (scene::Call& call : script.calls) {
    if (call.resource != texture || call.method->role != scene::Role::upload || call.throws != 0) continue;
    if (call.method->name == "uploadCompressedTextureFromByteArray") return std::nullopt;
    const bool hasLevel = call.method->parameters.back().name == "miplevel";
    const int level = hasLevel ? integerAt(call, call.arguments.size() - 1) : 0;
    surplus[call.index] = level < 0 || level >= lastLevel;
    if (!surplus[call.index]) halveUpload(call, size.level(level), texelBytes, *script.assets);
  }
  return scene::withoutCalls(script, [&](const scene::Call& call) { return surplus[call.index]; });
}

}  // namespace

void shrinkBackBuffer(Shrinker& shrinker) {
  for (std::size_t index = 0; index < shrinker.best().calls.size(); ++index) {
    if (shrinker.best().calls[index].method->name != "configureBackBuffer") continue;
    for (const std::size_t side : {0, 1}) {
      const auto half = [&] {
        return std::max(integerAt(shrinker.best().calls[index], side) / 2, stage3d::kMinBackBufferSide);
      };
      while (attemptArgument(shrinker, index, side, half())) {
      }
    }
    attemptArgument(shrinker, index, 2, 0);  // antiAlias
  }
}

void shrinkTextures(Shrinker& shrinker) {
  std::vector<int> textures;
  for (std::size_t index = 0; index < shrinker.best().calls.size(); ++index) {
    const scene::Call& call = shrinker.best().calls[index];
    const std::string_view name = call.method->name;
    if (call.throws != 0) continue;
    if (name == "createTexture" || name == "createCubeTexture" || name == "createRectangleTexture")
      textures.push_back(call.resource);
    if (name == "setRenderToTexture") attemptArgument(shrinker, index, 2, 0);  // antiAlias
  }
  for (const int texture : textures) {
    while (std::optional<scene::Script> halved = withTextureHalved(shrinker.best(), texture)) {
      if (!shrinker.attempt(std::move(*halved))) break;
    }
  }
}

}  // namespace s3dref::conform
