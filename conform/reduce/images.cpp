#include <algorithm>
#include <cstring>

#include "conform/reduce/stages.h"
#include "rasterizer/resources.h"
#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"
#include "stage3d/state/resource_state.h"

namespace s3dref::conform {
namespace {

struct TextureSize {
  int width;
  int height;

  TextureSize level(int number) const {
    return {std::max(1, width >> number), std::max(1, height >> number)};
  }
};

// If that is less than what the call has.
template <class Kind>
bool attemptArgument(Shrinker& shrinker, std::size_t index, int Kind::*argument, int value) {
  const scene::Call& call = shrinker.best().calls[index];
  Kind arguments = call.as<Kind>();
  return std::exchange(arguments.*argument, value) > value &&
         shrinker.attempt(withArguments(shrinker.best(), call, arguments));
}

// Adds an upload of every other texel of a level of size `from`, for the next size down.
template <class Upload>
void addHalved(scene::ScriptBuilder& scene, const scene::Call& call, Upload upload, TextureSize from,
               std::size_t texelBytes) {
  const TextureSize to = from.level(1);
  const auto forEachTexel = [&](const auto& copy) {
    for (int y = 0; y < to.height; ++y) {
      for (int x = 0; x < to.width; ++x)
        copy(x * from.width / to.width, y * from.height / to.height, y * to.width + x);
    }
  };
  if constexpr (calls::BitmapUpload<Upload>) {
    const BitmapData& large = *upload.source;
    BitmapData small(to.width, to.height);
    forEachTexel([&](int x, int y, int at) {
      small.pixels[at] = x < large.width && y < large.height ? large.at(x, y) : 0;
    });
    upload.source = &small;
    scene.repeat(call, upload);
  } else {
    std::vector<std::uint8_t> small(texelBytes * to.width * to.height);
    forEachTexel([&](int x, int y, int at) {
      const std::size_t offset =
          static_cast<std::uint32_t>(upload.byteArrayOffset) + texelBytes * (y * from.width + x);
      if (offset + texelBytes <= upload.data->size())
        std::memcpy(&small[texelBytes * at], &(*upload.data)[offset], texelBytes);
    });
    upload.data = small;
    upload.byteArrayOffset = 0;
    scene.repeat(call, upload);
  }
}

// None if it has one texel, or is filled from an ATF file.
std::optional<scene::Script> withTextureHalved(const scene::Script& script, int texture) {
  const ResourceInfo info = textureMadeBy(creatorOf(script, texture)).value_or(ResourceInfo{});
  const TextureSize size{info.width, info.height};
  const int lastLevel = raster::fullChainLength(size.width, size.height) - 1;
  if (!info.format || lastLevel == 0) return std::nullopt;
  const std::size_t texelBytes = raster::bytesPerTexel(stage3d::texelFormatOf(*info.format));
  scene::ScriptBuilder halved(firstCalls(script, 0), 0);
  for (const scene::Call& call : script.calls) {
    if (call.resource != texture || call.throws != 0) {
      halved.repeat(call);
      continue;
    }
    if (call.is<calls::UploadAtf, calls::UploadCubeAtf>()) return std::nullopt;
    call.visit([&]<class Kind>(Kind arguments) {
      if constexpr (calls::BitmapUpload<Kind> || calls::TexelUpload<Kind>) {
        const int level = calls::FaceAndLevel(arguments).level;
        if (level >= 0 && level < lastLevel)
          addHalved(halved, call, arguments, size.level(level), texelBytes);
      } else if constexpr (calls::OneOf<Kind, calls::CreateTexture, calls::CreateRectangleTexture>) {
        arguments.width = size.level(1).width;
        arguments.height = size.level(1).height;
        halved.repeat(call, arguments);
      } else if constexpr (std::same_as<Kind, calls::CreateCubeTexture>) {
        arguments.size = size.level(1).width;
        halved.repeat(call, arguments);
      } else {
        halved.repeat(call);
      }
    });
  }
  return std::move(halved).build();
}

}  // namespace

void shrinkBackBuffer(Shrinker& shrinker) {
  using Configure = calls::ConfigureBackBuffer;
  for (std::size_t index = 0; index < shrinker.best().calls.size(); ++index) {
    if (!shrinker.best().calls[index].is<Configure>()) continue;
    for (const auto side : {&Configure::width, &Configure::height}) {
      const auto half = [&] {
        return std::max(shrinker.best().calls[index].as<Configure>().*side / 2, stage3d::kMinBackBufferSide);
      };
      while (attemptArgument(shrinker, index, side, half())) {
      }
    }
    attemptArgument(shrinker, index, &Configure::antiAlias, 0);
  }
}

void shrinkTextures(Shrinker& shrinker) {
  std::vector<int> textures;
  for (std::size_t index = 0; index < shrinker.best().calls.size(); ++index) {
    const scene::Call& call = shrinker.best().calls[index];
    if (textureMadeBy(call)) textures.push_back(call.resource);
    if (call.is<calls::SetRenderToTexture>() && call.throws == 0)
      attemptArgument(shrinker, index, &calls::SetRenderToTexture::antiAlias, 0);
  }
  for (const int texture : textures) {
    while (std::optional<scene::Script> halved = withTextureHalved(shrinker.best(), texture)) {
      if (!shrinker.attempt(std::move(*halved))) break;
    }
  }
}

}  // namespace s3dref::conform
