#include "rasterizer/fast/simd/visibility.h"

#include <utility>

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

// Clears the blocks from `column` on that show nothing but one triangle, and counts them.
S3DREF_INLINE int takeSolidRun(Plane* planes, int samples, int column, int row, std::uint32_t triangle) {
  int end = column;
  for (; end < kBlockColumns; ++end) {
    const int place = placeOfBlock(end, row);
    Words others = 0;
    for (int sample = 0; sample < samples; ++sample)
      others = others | (Words::load(&planes[sample][place]) ^ triangle);
    if (anyOf(!(others == 0))) break;
    for (int sample = 0; sample < samples; ++sample) Words(0).store(&planes[sample][place]);
  }
  return end - column;
}

}  // namespace

void Visibility::drain(int samples, const TriangleSetup* setups, FragmentShader& shader) {
  for (int row = 0; row < kBlockRows; ++row) {
    if (marked_[row] == 0) continue;
    samples > 1 ? drainRow<true>(row, samples, setups, shader) : drainRow<false>(row, 1, setups, shader);
  }
}

template <bool kMultisample>
void Visibility::drainRow(int row, int sampleCount, const TriangleSetup* setups, FragmentShader& shader) {
  const int samples = kMultisample ? sampleCount : 1;
  Plane* planes = planes_.data();
  for (std::uint64_t columns = std::exchange(marked_[row], 0); columns != 0;) {
    const int column = std::countr_zero(columns);
    const int place = placeOfBlock(column, row);
    const int corner = static_cast<int>(planes[0][place]);
    const int solid = corner != 0 ? takeSolidRun(planes, samples, column, row, corner) : 0;
    if (solid > 0) {
      shader.addSolid(*setups[corner].batch, corner, column, row, solid);
      columns &= ~std::uint64_t{0} << (column + solid);
      continue;
    }
    columns &= columns - 1;

    std::array<std::uint32_t, kMultisample ? kMaxSamples : 1> waiting;
    for (int sample = 0; sample < samples; ++sample)
      waiting[sample] = (Ints::load(&planes[sample][place]) > 0).bits();
    for (int first = 0; first < samples; ++first) {
      while (waiting[first] != 0) {
        const std::uint32_t triangle = planes[first][place + std::countr_zero(waiting[first])];
        Words fragments = fragmentsOfBlock(column, row);
        std::uint32_t lanes = 0;
        for (int sample = first; sample < samples; ++sample) {
          const Mask own = Words::load(&planes[sample][place]) == triangle;
          fragments = choose(own, fragments | (1U << sample), fragments);
          waiting[sample] &= ~own.bits();
          lanes |= own.bits();
        }
        shader.add(*setups[triangle].batch, static_cast<int>(triangle), place, fragments, lanes);
      }
    }
    for (int sample = 0; sample < samples; ++sample) Words(0).store(&planes[sample][place]);
  }
}

S3DREF_END_LANE_CODE
