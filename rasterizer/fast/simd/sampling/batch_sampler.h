#pragma once

#include "agal_vm/simd/batch_interpreter.h"
#include "rasterizer/fast/prepared_draw.h"
#include "rasterizer/fast/simd/sampling/texel_fetcher.h"
#include "rasterizer/rules/level_of_detail.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

// Samples a texture for a whole batch, in short passes: locate, fetch, filter.
class BatchSampler final : public agal::TextureReader {
 public:
  void bind(const PreparedDraw& prepared, ProgramType stage) {
    prepared_ = &prepared;
    stage_ = stage;
    keepsTexels_ = stage == ProgramType::fragment && prepared.showsTexture;
  }

  // For a draw that showsTexture, where each lane read just one texel: those as bgra8, in place of a colour.
  const std::uint32_t* keptTexels() const { return keepsTexels_ ? fetcher_.singles() : nullptr; }

  void sample(const agal::Sampler& sampler, const std::array<const float*, 3>& coordinates,
              const std::array<float*, 4>& colour, int laneCount) override;

 private:
  using Channels = std::array<float*, 4>;

  void locateOnCube(Lookups& lookups, const std::array<const float*, 3>& direction, int biasEighths);
  void measureFootprints(Lookups& lookups, int biasEighths);
  template <class Store>
  void keepFootprint(const SampledTexture& texture, int biasEighths, const Derivatives<Floats>& change,
                     Store store);
  void averageTaps(const Lookups& lookups, const Channels& colour);
  void filter(const Lookups& lookups, const Channels& colour);
  template <class Filter>
  void filterLevels(const Lookups& lookups, const Channels& colour);
  template <class Filter, class Consume>
  void filterLevel(const Lookups& lookups, int levelsDown, Consume consume);

  const PreparedDraw* prepared_ = nullptr;
  ProgramType stage_ = ProgramType::fragment;
  bool keepsTexels_ = false;
  TexelFetcher fetcher_;

  std::array<PerLane<float>, 2> coordinates_;  // on a cube's face, or of one tap
  PerLane<std::int32_t> faces_;
  PerLane<std::int32_t> lods_;
  PerLane<float> taps_;
  std::array<PerLane<float>, 2> axes_;
  std::array<PerLane<float>, 4> tapColour_;
};

S3DREF_END_LANE_CODE
