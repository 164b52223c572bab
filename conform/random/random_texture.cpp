#include "conform/random/random_texture.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "rasterizer/resources.h"
#include "rasterizer/texels.h"

namespace s3dref::conform {
namespace {

// A texel is one or more of these.
std::uint16_t randomTexelWord(Dice& dice, TextureFormat format) {
  if (format != TextureFormat::rgbaHalfFloat || dice.chance(1))
    return static_cast<std::uint16_t>(dice.bits());
  return static_cast<std::uint16_t>(dice.between(0x2C00, 0x3D00));  // 0.0625 to 1.25
}

int wordsPerTexel(TextureFormat format) {
  if (format == TextureFormat::rgbaHalfFloat) return 4;
  return format == TextureFormat::bgrPacked565 || format == TextureFormat::bgraPacked4444 ? 1 : 2;
}

TextureFormat randomPlainFormat(Dice& dice, int version) {
  if (version > 1 && dice.chance(25)) return TextureFormat::rgbaHalfFloat;
  return dice.oneOf({TextureFormat::bgra, TextureFormat::bgra, TextureFormat::bgra, TextureFormat::bgra,
                     TextureFormat::bgrPacked565, TextureFormat::bgraPacked4444});
}

RandomTexture randomShape(Dice& dice, int version, int leastLog, int mostLog, int longestRectangle) {
  using enum RandomTexture::Kind;
  RandomTexture texture;
  texture.kind = dice.oneOf({twoD, twoD, twoD, rectangle, rectangle, cube});
  texture.format = randomPlainFormat(dice, version);
  if (!dice.hazards()) texture.phases = {dice.real(0, 1), dice.real(0, 1), dice.real(0, 1), dice.real(0, 1)};
  if (texture.kind == rectangle) {
    texture.width = dice.between(1 << leastLog, longestRectangle);
    texture.height = dice.between(1 << leastLog, longestRectangle * 2 / 3);
  } else if (texture.kind == cube) {
    texture.width = texture.height = 1 << dice.between(leastLog, mostLog - 2);
  } else {
    texture.width = 1 << dice.between(leastLog, mostLog);
    texture.height = 1 << dice.between(leastLog, mostLog);
  }
  return texture;
}

}  // namespace

RandomTexture RandomTexture::makeSource(Dice& dice, scene::ScriptBuilder& scene, int version) {
  RandomTexture texture = randomShape(dice, version, !dice.hazards() ? 3 : dice.chance(15) ? 0 : 2, 6, 40);
  if (texture.kind != Kind::rectangle && dice.hazards()) {
    const bool compressible = std::min(texture.width, texture.height) >= 4;
    if (compressible && dice.chance(12))
      texture.format = dice.oneOf({TextureFormat::compressed, TextureFormat::compressedAlpha});
    if (dice.chance(15)) texture.finestLevel = dice.below(texture.levelCount());
  }
  texture.create(scene);
  texture.uploadAll(dice, scene);
  return texture;
}

RandomTexture RandomTexture::planTarget(Dice& dice, int version) {
  RandomTexture target = randomShape(dice, version, !dice.hazards() ? 5 : dice.chance(8) ? 0 : 4, 7, 150);
  target.isTarget = true;
  if (!dice.hazards() && wordsPerTexel(target.format) == 1)
    target.format = TextureFormat::bgra;  // others may be dithered
  return target;
}

int RandomTexture::levelCount() const {
  return kind == Kind::rectangle ? 1 : raster::fullChainLength(width, height);
}

void RandomTexture::create(scene::ScriptBuilder& scene) {
  switch (kind) {
    case Kind::twoD:
      id = scene.create(calls::CreateTexture{width, height, format, false, finestLevel});
      break;
    case Kind::rectangle:
      id = scene.create(calls::CreateRectangleTexture{width, height, format, false});
      break;
    case Kind::cube: id = scene.create(calls::CreateCubeTexture{width, format, false, finestLevel}); break;
  }
}

// Waves that wrap without a seam, with a little noise. Each level and face has a tint of its own.
std::vector<std::uint16_t> RandomTexture::smoothTexels(Dice& dice, int face, int level) const {
  const auto wave = [](float turns) { return std::abs(2 * (turns - std::floor(turns)) - 1); };
  raster::Texels texels = raster::blankTexels(raster::TexelFormat::bgra8, std::max(1, width >> level),
                                              std::max(1, height >> level));
  const float tint = static_cast<float>(10 * level + 4 * face + dice.below(4));
  std::size_t at = 0;
  for (int y = 0; y < texels.height; ++y) {
    for (int x = 0; x < texels.width; ++x) {
      const float u = (static_cast<float>(x) + 0.5F) / static_cast<float>(texels.width);
      const float v = (static_cast<float>(y) + 0.5F) / static_cast<float>(texels.height);
      const std::array turns{u, v, u + v, u - v};
      for (std::size_t channel = 0; channel < turns.size(); ++channel)
        texels.bytes[at++] = static_cast<std::uint8_t>(
            20 + tint + 140 * wave(turns[channel] + phases[channel]) + dice.real(0, 6));
    }
  }
  if (format == TextureFormat::rgbaHalfFloat) texels = raster::convert(texels, raster::TexelFormat::rgbaHalf);
  if (format == TextureFormat::bgrPacked565) texels = raster::convert(texels, raster::TexelFormat::bgr565);
  if (format == TextureFormat::bgraPacked4444)
    texels = raster::convert(texels, raster::TexelFormat::bgra4444);
  std::vector<std::uint16_t> words(texels.bytes.size() / 2);
  std::memcpy(words.data(), texels.bytes.data(), texels.bytes.size());
  return words;
}

void RandomTexture::upload(Dice& dice, scene::ScriptBuilder& scene, int face, int level) const {
  const int texelCount = std::max(1, width >> level) * std::max(1, height >> level);
  std::vector<std::uint16_t> words(static_cast<std::size_t>(texelCount) * wordsPerTexel(format));
  if (dice.hazards()) {
    for (std::uint16_t& word : words) word = randomTexelWord(dice, format);
  } else {
    words = smoothTexels(dice, face, level);
  }

  const ByteSpan data = calls::bytesOf<std::uint16_t>(words);
  switch (kind) {
    case Kind::twoD: return scene.add(id, calls::UploadTexels{data, 0, level});
    case Kind::rectangle: return scene.add(id, calls::UploadRectangleTexels{data, 0});
    case Kind::cube: return scene.add(id, calls::UploadCubeTexels{data, 0, face, level});
  }
}

void RandomTexture::uploadAll(Dice& dice, scene::ScriptBuilder& scene) const {
  for (int level = levelCount() - 1; level >= finestLevel; --level) {
    for (int face = 0; face < faceCount(); ++face) upload(dice, scene, face, level);
  }
}

void RandomTexture::uploadMore(Dice& dice, scene::ScriptBuilder& scene) {
  if (finestLevel > 0) {
    --finestLevel;
    for (int face = 0; face < faceCount(); ++face) upload(dice, scene, face, finestLevel);
    return;
  }
  const int face = dice.below(faceCount());
  upload(dice, scene, face, dice.chance(60) ? 0 : dice.below(levelCount()));
}

RandomTexture::Sampling RandomTexture::randomSampling(Dice& dice, bool inVertexProgram) const {
  Sampling sampling{WrapMode::clamp,
                    dice.oneOf({TextureFilter::nearest, TextureFilter::linear, TextureFilter::linear}),
                    MipFilter::mipnone};
  if (kind == Kind::twoD) {
    sampling.wrap = dice.oneOf({WrapMode::clamp, WrapMode::repeat, WrapMode::repeat,
                                WrapMode::clamp_u_repeat_v, WrapMode::repeat_u_clamp_v});
  }
  if (!inVertexProgram && dice.hazard(15)) {
    sampling.filter = dice.oneOf({TextureFilter::anisotropic2x, TextureFilter::anisotropic4x,
                                  TextureFilter::anisotropic8x, TextureFilter::anisotropic16x});
  }
  // GPUs differ on the levels that they make for a target, and on which one a vertex program reads.
  if (!dice.hazards() && (isTarget || inVertexProgram)) return sampling;
  if (kind != Kind::rectangle && (finestLevel > 0 || dice.chance(65))) {
    sampling.mipFilter = dice.oneOf({MipFilter::mipnearest, MipFilter::miplinear, MipFilter::miplinear});
  }
  return sampling;
}

std::string RandomTexture::randomFlags(Dice& dice, const Sampling& sampling) const {
  std::string flags = fmt::format("{},{},{},{}", kind == Kind::cube ? "cube" : "2d", nameOf(sampling.wrap),
                                  nameOf(sampling.filter), nameOf(sampling.mipFilter));
  if (format == TextureFormat::compressed || format == TextureFormat::compressedAlpha)
    flags += format == TextureFormat::compressed ? ",dxt1" : ",dxt5";
  if (kind != Kind::rectangle && (dice.hazards() || sampling.mipFilter != MipFilter::mipnone) &&
      dice.chance(30)) {
    const int eighths = dice.hazard(15) ? dice.between(-128, 127) : dice.between(-12, 24);
    flags += fmt::format(",{}", eighths / 8.0);
  }
  return flags;
}

}  // namespace s3dref::conform
