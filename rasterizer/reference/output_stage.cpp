#include "rasterizer/reference/stages.h"
#include "rasterizer/rules/blending.h"
#include "rasterizer/rules/depth_stencil.h"

namespace s3dref::raster::reference {
namespace {

bool orderMatters(DepthStencilState state, bool front, std::int32_t depth, std::uint32_t word) {
  const auto wordAfter = [&](TestOrder order) {
    std::uint32_t result = word;
    state.order = order;
    testDepthStencil(state, front, depth, result);
    return result;
  };
  return wordAfter(TestOrder::documented) != wordAfter(TestOrder::gpu);
}

Texel blendAndMask(const BlendState& state, TexelFormat format, const agal::Vec4& colour,
                   const Texel& stored) {
  const Texel blended = blend(state, format == TexelFormat::rgbaHalf, colour, stored);
  const Texel writable = writableBits(state.colourMask, format);
  return {mergeBits(blended[0], stored[0], writable[0]), mergeBits(blended[1], stored[1], writable[1])};
}

}  // namespace

void mergeFragment(const DrawContext& context, bool front, const Fragment& fragment,
                   const ShadedFragment& shaded, Framebuffer& framebuffer) {
  if (context.observer != nullptr && fragment.coverage != 0) context.observer->covered();
  if (shaded.discarded) return;
  const Draw& draw = context.draw;
  const Target& target = framebuffer.target();
  const int pixel = fragment.y * target.width() + fragment.x;

  for (int sample = 0; sample < target.samples; ++sample) {
    if ((fragment.coverage >> sample & 1) == 0) continue;
    if (target.hasDepthStencil) {
      const std::int32_t depth = toDepth24(shaded.depths[sample]);
      std::uint32_t& word = framebuffer.depthStencil(pixel, sample);
      if (context.observer != nullptr && orderMatters(draw.depthStencil, front, depth, word)) {
        context.observer->orderMattered(fragment.x, fragment.y);
      }
      const std::uint32_t before = word;
      if (!testDepthStencil(draw.depthStencil, front, depth, word)) {
        if (context.observer != nullptr && word != before) context.observer->touched();
        continue;
      }
    }
    if (context.observer != nullptr) context.observer->touched();
    for (std::size_t slot = 0; slot < target.colours.size(); ++slot) {
      if (target.isOverridden(slot)) continue;
      const Texel stored = framebuffer.colour(slot, pixel, sample);
      framebuffer.setColour(slot, pixel, sample,
                            blendAndMask(draw.blend, target.format(), shaded.colours[slot], stored));
    }
  }
  if (fragment.coverage != 0) framebuffer.resolve(pixel);
}

}  // namespace s3dref::raster::reference
