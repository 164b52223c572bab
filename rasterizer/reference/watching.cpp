#include "rasterizer/reference/stages.h"

namespace s3dref::raster::reference {

void mergeWatchedFragment(const DrawContext& context, bool front, const Fragment& fragment,
                          const ShadedFragment& shaded, Framebuffer& framebuffer) {
  if (fragment.coverage == 0) return;
  const Target& target = framebuffer.target();
  const int pixel = fragment.y * target.width() + fragment.x;
  const auto storedIn = [&](int sample) {
    StoredSample stored{{}, target.hasDepthStencil ? framebuffer.depthStencil(pixel, sample) : 0};
    for (std::size_t slot = 0; slot < target.colours.size(); ++slot) {
      stored.colours[slot] = framebuffer.colour(slot, pixel, sample);
    }
    return stored;
  };

  MergedFragment report{front, shaded.discarded, shaded.colours, {}};
  for (int sample = 0; sample < target.samples; ++sample) {
    if ((fragment.coverage >> sample & 1) == 0) continue;
    report.samples.push_back({sample, shaded.depths[sample], storedIn(sample), {}});
  }
  mergeFragment(context, front, fragment, shaded, framebuffer);
  for (MergedSample& sample : report.samples) sample.after = storedIn(sample.number);
  context.observer->merged(report);
}

}  // namespace s3dref::raster::reference
