#include "rasterizer/fast/simd/fragment_shader.h"

#include "rasterizer/fast/simd/colour_merge.h"
#include "rasterizer/fast/simd/sample_tests.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

void dropDiscarded(FragmentBatch& batch, const agal::Slot& discard) {
  for (int lane = 0; lane < batch.laneCount(); lane += kLanes) {
    const Words fragments = Words::load(batch.fragments(lane));
    choose(Floats::load(&discard[lane]) == 0.0F, fragments, fragments & ~kCoverageBits)
        .store(batch.fragments(lane));
  }
}

}  // namespace

[[gnu::noinline]] void FragmentShader::shade(FragmentBatch& batch) {
  if (batch.empty()) return;
  batch.closePacket();
  const PreparedDraw& prepared = *batch.draw;
  const agal::BatchProgram& program = prepared.program->fragment;
  slots_ = runner_.slotsFor(program);

  if (!program.inputs.empty()) interpolateBatch(batch);
  runner_.run(prepared, ProgramType::fragment, prepared.fragmentUniforms, batch.laneCount());
  if (program.discardSlot) dropDiscarded(batch, slots_[*program.discardSlot]);
  if (prepared.shading == Shading::beforeTests) testLate(batch);
  if ((prepared.writable[0] | prepared.writable[1]) != 0)
    mergeColours(batch, slots_, runner_.keptTexels(), tile_);
  batch.clear();
}

// A run of packets from one triangle shares its coefficients.
void FragmentShader::interpolateBatch(FragmentBatch& batch) {
  const std::vector<agal::BatchInput>& inputs = batch.draw->program->fragment.inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) varyings_[i] = slots_[inputs[i].slot].data();
  for (std::size_t i = inputs.size(); i % 4 != 0; ++i) varyings_[i] = unused_.data();

  const std::size_t laneCount = batch.laneCount();
  const std::uint64_t triangleEnds = batch.triangleEnds();
  for (std::size_t begin = 0, end = 0; begin < laneCount; begin = end) {
    end = begin + (std::countr_zero(triangleEnds >> (begin / 4)) + 1U) / kQuads * kLanes;
    if (end > begin) {
      interpolateRun<true>(batch, begin, end);
    } else {
      end += kLanes;
      interpolateRun<false>(batch, begin, end);
    }
  }
}

template <bool kOneTriangle>
S3DREF_INLINE void FragmentShader::interpolateRun(FragmentBatch& batch, std::size_t begin, std::size_t end) {
  std::array<const TriangleSetup*, kQuads> owners;
#pragma GCC unroll 4
  for (int q = 0; q < kQuads; ++q) owners[q] = setups_ + batch.quads(begin)[kOneTriangle ? 0 : q].triangle;
  const auto fourOf = [&](auto addressIn) S3DREF_INLINE_LAMBDA {
    return kOneTriangle ? loadIntoEveryQuad(addressIn(*owners[0]))
                        : loadQuads<float>([&](int q) { return addressIn(*owners[q]); });
  };

  const auto interpolateGroup = [&](int group, auto weightsAt) S3DREF_INLINE_LAMBDA {
    const auto atVertex = [&](int k) S3DREF_INLINE_LAMBDA {
      return fourOf([&](const TriangleSetup& setup) { return setup.varyings(k) + 4 * group; });
    };
    const Floats origin = atVertex(0);
    const auto base = eachQuadLane(origin);
    const auto toSecond = eachQuadLane(atVertex(1) - origin);
    const auto toThird = eachQuadLane(atVertex(2) - origin);
    const std::array results = {varyings_[4 * group], varyings_[4 * group + 1], varyings_[4 * group + 2],
                                varyings_[4 * group + 3]};
    const auto overLanes = [&](int components) S3DREF_INLINE_LAMBDA {
      std::size_t lane = begin;
      do {
        const Weights<Floats> weights = weightsAt(lane);
#pragma GCC unroll 4
        for (int c = 0; c < components; ++c)
          interpolate(weights, base[c], toSecond[c], toThird[c]).store(results[c] + lane);
      } while (kOneTriangle && (lane += kLanes) < end);
    };
    kOneTriangle&& results[2] == unused_.data() ? overLanes(2) : overLanes(4);
  };

  const auto first = eachQuadLane(fourOf([](const TriangleSetup& setup) { return &setup.gradients.x0; }));
  const auto last =
      eachQuadLane(fourOf([](const TriangleSetup& setup) { return &setup.gradients.thirdPerX; }));
  // Measured from the centre of the tile's first pixel, which is exact.
  const Gradients<Floats> gradients = {first[0] - (toFloat(tile_.pixels().left) + 0.5F),
                                       first[1] - (toFloat(tile_.pixels().top) + 0.5F),
                                       first[2],
                                       first[3],
                                       last[0],
                                       last[1],
                                       last[2],
                                       last[3]};
  const bool flat =
      kOneTriangle && owners[0]->gradients.secondNearness == 1 && owners[0]->gradients.thirdNearness == 1;
  const int groups = batch.draw->program->varyingGroups();
  const auto screenWeightsAt = [&](std::size_t lane) S3DREF_INLINE_LAMBDA {
    const Words fragments = Words::load(batch.fragments(lane));
    return screenWeights(gradients, fragmentX(fragments), fragmentY(fragments));
  };
  if (flat && groups == 1) return interpolateGroup(0, screenWeightsAt);
  interpolateGroup(0, [&](std::size_t lane) S3DREF_INLINE_LAMBDA {
    Weights<Floats> weights = screenWeightsAt(lane);
    if (!flat) weights = withPerspective(gradients, weights);
    if (groups > 1) {
      weights.second.store(&weights_[0][lane]);
      weights.third.store(&weights_[1][lane]);
    }
    return weights;
  });
  for (int group = 1; group < groups; ++group) {
    interpolateGroup(group, [&](std::size_t lane) S3DREF_INLINE_LAMBDA {
      return Weights<Floats>{Floats::load(&weights_[0][lane]), Floats::load(&weights_[1][lane])};
    });
  }
}

// Each packet of a batch that is shaded in order belongs to one triangle.
void FragmentShader::testLate(FragmentBatch& batch) {
  const PreparedDraw& prepared = *batch.draw;
  const DepthStencilState state = prepared.draw.depthStencil;
  const bool writesDepth = prepared.draw.program->fragmentUsage.writesDepth;
  const agal::Slot& depthOutput = slots_[prepared.program->fragment.outputSlots.back()];
  const std::span<const SamplePosition> pattern = samplePattern(tile_.samples());

  for (int lane = 0; lane < batch.laneCount(); lane += kLanes) {
    const TriangleSetup& setup = setups_[batch.quads(lane)->triangle];
    const PacketPlaces places(batch.quads(lane));
    Words fragments = Words::load(batch.fragments(lane));
    const Floats x = fragmentX(fragments) + (toFloat(tile_.pixels().left) - setup.gradients.x0);
    const Floats y = fragmentY(fragments) + (toFloat(tile_.pixels().top) - setup.gradients.y0);
    for (std::size_t sample = 0; sample < pattern.size(); ++sample) {
      const Floats z = writesDepth ? Floats::load(&depthOutput[lane])
                                   : depthAt(setup.depth, x + toFloat(pattern[sample].x) / 16,
                                             y + toFloat(pattern[sample].y) / 16);
      const std::uint32_t bit = 1U << sample;
      std::array<std::uint32_t, kLanes> words;
      places.load(tile_.depth()[sample]).store(words.data());
      const Mask covered = (fragments & bit) == bit;
      const Mask passed = prepared.tests == Tests::depthOnly
                              ? runDepthTest(state.depthCompare, state.depthMask, covered, z, words.data())
                              : runBothTests(state, setup.front, covered, z, words.data());
      places.store(tile_.depth()[sample], Words::load(words.data()), ~0U);
      fragments = choose(passed, fragments, fragments & ~bit);
    }
    fragments.store(batch.fragments(lane));
  }
}

S3DREF_END_LANE_CODE
