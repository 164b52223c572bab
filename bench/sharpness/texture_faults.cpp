#include <cmath>
#include <set>
#include <tuple>

#include "bench/sharpness/faults.h"
#include "rasterizer/argb.h"
#include "rasterizer/forwarding_engine.h"

namespace s3dref::sharpness {
namespace {

using oracle::ofSamplers;
using oracle::ofTexels;
using raster::SamplerBinding;
using raster::Texels;

struct CubeTopAndBottomSwapped : raster::ForwardingEngine {
  using ForwardingEngine::ForwardingEngine;
  using ForwardingEngine::write;
  void write(const raster::TexturePtr& texture, int face, int level, Texels texels) override {
    ForwardingEngine::write(texture, face / 2 == 1 ? face ^ 1 : face, level, std::move(texels));
  }
};

struct TexturesUploadedOnce : raster::ForwardingEngine {
  using ForwardingEngine::ForwardingEngine;
  using ForwardingEngine::write;
  void write(const raster::TexturePtr& texture, int face, int level, Texels texels) override {
    if (written.emplace(texture, face, level).second)
      ForwardingEngine::write(texture, face, level, std::move(texels));
  }
  std::set<std::tuple<raster::TexturePtr, int, int>> written;
};

oracle::Tampering ofLodBias(int (*change)(int eighths)) {
  return {.program = [change](agal::Program& program) {
    for (agal::Instruction& instruction : program.instructions) {
      instruction.sampler.biasEighths = change(instruction.sampler.biasEighths);
    }
  }};
}

// `change` gets a colour channel and alpha.
oracle::Tampering ofColourChannels(std::uint32_t (*change)(std::uint32_t, std::uint32_t)) {
  return ofTexels([change](std::uint32_t texel) {
    const auto channel = [&](int c) { return change(argb::level(texel, c), argb::alpha(texel)); };
    return argb::pack(channel(0), channel(1), channel(2), argb::alpha(texel));
  });
}

std::uint32_t decodedFromGamma(std::uint32_t channel, std::uint32_t /*alpha*/) {
  return static_cast<std::uint32_t>(std::lround(255 * std::pow(channel / 255.0, 2.2)));
}

std::uint32_t dividedByAlpha(std::uint32_t channel, std::uint32_t alpha) {
  return alpha == 0 ? channel : std::min(255U, channel * 255 / alpha);
}

void flipRows(Texels& texels, int /*level*/) {
  const std::size_t rowBytes = texels.bytes.size() / texels.height;
  const auto row = [&](int y) { return texels.bytes.data() + y * rowBytes; };
  for (int y = 0; y < texels.height / 2; ++y)
    std::swap_ranges(row(y), row(y + 1), row(texels.height - 1 - y));
}

void shiftByOneTexel(Texels& texels, int /*level*/) {
  std::rotate(texels.bytes.begin(), texels.bytes.begin() + bytesPerTexel(texels.format), texels.bytes.end());
}

void storeIn16Bits(Texels& texels, int /*level*/) {
  const raster::TexelFormat format = texels.format;
  texels = convert(convert(std::move(texels), raster::TexelFormat::bgra4444), format);
}

void swapWrapAxes(SamplerBinding& sampler) {
  WrapMode& wrap = sampler.state.wrap;
  if (wrap == WrapMode::clamp || wrap == WrapMode::repeat) return;
  wrap = wrap == WrapMode::clamp_u_repeat_v ? WrapMode::repeat_u_clamp_v : WrapMode::clamp_u_repeat_v;
}

}  // namespace

std::vector<Fault> textureFaults() {
  return {
      {"mipmaps ignored", oracle::withoutMipmaps()},
      {"miplinear taken as mipnearest", ofSamplers([](SamplerBinding& sampler) {
         sampler.state.mipFilter = std::min(sampler.state.mipFilter, MipFilter::mipnearest);
       })},
      {"LOD bias ignored", ofLodBias([](int /*eighths*/) { return 0; })},
      {"LOD one level too coarse", ofLodBias([](int eighths) { return eighths + 8; })},
      {"filter always nearest",
       ofSamplers([](SamplerBinding& sampler) { sampler.state.filter = TextureFilter::nearest; })},
      {"nearest filtered as linear", ofSamplers([](SamplerBinding& sampler) {
         sampler.state.filter = std::max(sampler.state.filter, TextureFilter::linear);
       })},
      {"wrap always clamp",
       ofSamplers([](SamplerBinding& sampler) { sampler.state.wrap = WrapMode::clamp; })},
      {"wrap always repeat",
       ofSamplers([](SamplerBinding& sampler) { sampler.state.wrap = WrapMode::repeat; })},
      {"wrap of u and v swapped", ofSamplers(swapWrapAxes)},
      {"red and blue swapped on upload", ofTexels(oracle::withRedAndBlueSwapped)},
      {"alpha premultiplied again on upload", ofTexels(oracle::timesOwnAlpha)},
      {"alpha divided out on upload", ofColourChannels(dividedByAlpha)},
      {"alpha lost on upload", ofTexels([](std::uint32_t texel) { return argb::withAlpha(texel, 255); })},
      {"textures gamma-decoded", ofColourChannels(decodedFromGamma)},
      {"textures stored as 4444", oracle::Tampering{.texels = storeIn16Bits}},
      {"textures uploaded upside down", oracle::Tampering{.texels = flipRows}},
      {"textures off by one texel", oracle::Tampering{.texels = shiftByOneTexel}},
      {"a cube's top and bottom swapped", wrappedIn<CubeTopAndBottomSwapped>},
      {"second upload to a texture lost", wrappedIn<TexturesUploadedOnce>},
  };
}

}  // namespace s3dref::sharpness
