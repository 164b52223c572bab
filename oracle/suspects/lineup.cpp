#include "oracle/suspects/lineup.h"

#include <fmt/format.h>

#include <algorithm>

namespace s3dref::oracle {
namespace {

template <class Field>
Tampering everySampler(Field agal::SamplerState::*field, Field value) {
  return ofSamplers([=](raster::SamplerBinding& sampler) { sampler.state.*field = value; });
}

Tampering everyMipmappedSampler(MipFilter value) {
  return ofSamplers([=](raster::SamplerBinding& sampler) {
    if (sampler.state.mipFilter != MipFilter::mipnone) sampler.state.mipFilter = value;
  });
}

// No engine can repeat a cube, or a side that is not a power of two.
void repeatIfPossible(raster::SamplerBinding& sampler) {
  const raster::Texture& texture = *sampler.texture;
  if (texture.faceCount == 1 && std::has_single_bit(1U * texture.width * texture.height))
    sampler.state.wrap = WrapMode::repeat;
}

bool isPremultipliedBlend(const raster::BlendState& blend) {
  return blend.source == BlendFactor::one && blend.destination != BlendFactor::zero;
}

void addShiftSuspects(std::vector<Suspect>& suspects) {
  constexpr std::array kAcross = {"left", "", "right"};
  constexpr std::array kDown = {"up", "", "down"};
  for (int y = -1; y <= 1; ++y) {
    for (int x = -1; x <= 1; ++x) {
      if (x == 0 && y == 0) continue;
      suspects.push_back({"half-pixel-shift",
                          fmt::format("geometry is shifted half a pixel {}{}{}", kDown[y + 1],
                                      x != 0 && y != 0 ? " and " : "", kAcross[x + 1]),
                          shiftedBy(0.5F * x, 0.5F * y)});
    }
  }
}

}  // namespace

void SceneSurvey::note(const raster::Draw& draw, const DrawPlace& place) {
  for (const raster::SamplerBinding& sampler : draw.samplers) {
    const auto& [wrap, filter, mipFilter] = sampler.state;
    samples = true;
    samplesNearest |= filter == TextureFilter::nearest;
    samplesLinear |= filter != TextureFilter::nearest;
    samplesAnisotropic |= filter > TextureFilter::linear;
    samplesMipNearest |= mipFilter == MipFilter::mipnearest;
    samplesMipLinear |= mipFilter == MipFilter::miplinear;
    clamps |= wrap != WrapMode::repeat;
    repeats |= wrap != WrapMode::clamp;
  }
  blendsPremultiplied |= isPremultipliedBlend(draw.blend);
  testsStencil |= draw.depthStencil.front.compare != CompareMode::always ||
                  draw.depthStencil.back.compare != CompareMode::always;
  rendersToTexture |= !place.isBackBuffer();
  ++drawCount;
}

std::vector<Suspect> suspectsOfTheFrame() {
  const auto swapRedAndBlue = [](BitmapData frame) {
    std::ranges::transform(frame.pixels, frame.pixels.begin(), withRedAndBlueSwapped);
    return frame;
  };
  return {{"flipped", "the image is flipped upside down", {}, flippedVertically},
          {"red-blue-swapped", "red and blue are swapped", {}, swapRedAndBlue}};
}

std::vector<Suspect> suspectsOfTheCommands(const SceneSurvey& survey) {
  using State = agal::SamplerState;
  std::vector<Suspect> suspects;
  const auto addIf = [&](bool possible, const char* name, const char* charge, Tampering tampering) {
    if (possible) suspects.push_back({name, charge, std::move(tampering)});
  };
  addIf(survey.rendersToTexture, "flipped", "rendered textures are flipped upside down",
        withRenderedTexturesFlipped());
  addIf(survey.samples, "red-blue-swapped", "red and blue are swapped in uploaded textures",
        ofTexels(withRedAndBlueSwapped));
  addIf(survey.samplesMipNearest || survey.samplesMipLinear, "mipmaps-ignored", "mipmaps are ignored",
        withoutMipmaps());
  addIf(survey.samplesLinear, "wrong-filter", "the texture filter is always nearest",
        everySampler(&State::filter, TextureFilter::nearest));
  addIf(survey.samplesNearest || survey.samplesAnisotropic, "wrong-filter",
        "the texture filter is always linear", everySampler(&State::filter, TextureFilter::linear));
  addIf(survey.samplesMipLinear, "wrong-filter", "the mip filter is mipnearest in place of miplinear",
        everyMipmappedSampler(MipFilter::mipnearest));
  addIf(survey.samplesMipNearest, "wrong-filter", "the mip filter is miplinear in place of mipnearest",
        everyMipmappedSampler(MipFilter::miplinear));
  addIf(survey.repeats, "wrong-wrap", "the wrap mode is always clamp",
        everySampler(&State::wrap, WrapMode::clamp));
  addIf(survey.clamps, "wrong-wrap", "the wrap mode is always repeat", ofSamplers(repeatIfPossible));
  addIf(survey.samples, "premultiplied-twice", "alpha is premultiplied twice, on uploading textures",
        ofTexels(timesOwnAlpha));
  addIf(survey.blendsPremultiplied, "premultiplied-twice",
        "alpha is premultiplied twice, by a blend factor of sourceAlpha in place of one",
        ofDraws([](raster::Draw& draw) {
          if (isPremultipliedBlend(draw.blend)) draw.blend.source = BlendFactor::sourceAlpha;
        }));
  addIf(survey.testsStencil, "other-test-order", "depth and stencil are tested in the documented order",
        ofDraws([](raster::Draw& draw) { draw.depthStencil.order = TestOrder::documented; }));
  addIf(true, "opengl-depth-range", "the depth range is OpenGL's, -w to w in place of 0 to w",
        withOpenGlDepthRange());
  addShiftSuspects(suspects);
  return suspects;
}

Suspect missingDraw(const scene::Script& script, const SceneSurvey& survey, std::size_t ordinal) {
  const scene::Call& call = script.calls[survey.drawCalls[ordinal]];
  return {"missing-draw",
          fmt::format("the draw of call {} (line {}) is missing", call.index, call.line),
          {.draw =
               [ordinal](raster::Draw& draw, const DrawPlace& place) {
                 if (place.ordinal == ordinal) draw.triangleCount = 0;
               }},
          nullptr,
          true};
}

}  // namespace s3dref::oracle
