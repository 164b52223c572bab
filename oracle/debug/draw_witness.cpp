#include "oracle/debug/draw_witness.h"

#include <algorithm>
#include <utility>

#include "rasterizer/rules/coverage.h"
#include "rasterizer/rules/depth_stencil.h"

namespace s3dref::oracle {
namespace {

// The draw with nothing culled or cut away in one pixel, and nothing written.
raster::Draw harmlessProbe(raster::Draw draw, raster::PixelPosition pixel) {
  draw.culling = TriangleFace::none;
  draw.scissor = {pixel.x, pixel.y, pixel.x + 1, pixel.y + 1};
  draw.blend.colourMask = 0;
  draw.depthStencil.depthMask = false;
  draw.depthStencil.writeMask = 0;
  return draw;
}

// The test that has the first word on a failure.
bool stencilDecides(const DepthStencilOutcome& tests, TestOrder order) {
  return !tests.stencilPasses && (tests.depthPasses || order == TestOrder::gpu);
}

Fate fateOf(const std::vector<SampleOutcome>& samples, TestOrder order) {
  if (std::ranges::any_of(samples, &SampleOutcome::written)) return Fate::written;
  const std::optional<DepthStencilOutcome>& tests = samples.front().tests;
  return tests && stencilDecides(*tests, order) ? Fate::stencilFailed : Fate::depthFailed;
}

}  // namespace

std::vector<FragmentEvent> DrawWitness::follow(raster::Engine& engine, const raster::Target& target,
                                               const raster::Draw& draw, const Subject& subject) {
  subject_ = subject;
  target_ = &target;
  std::vector<FragmentEvent> fragments = watch(engine, draw);

  // The engine drops these before they become fragments, but they are what is asked after most often.
  const bool scissored = !draw.scissor.contains(subject.pixel.x, subject.pixel.y);
  if (!scissored && draw.culling == TriangleFace::none) return fragments;
  for (FragmentEvent& dropped : watch(engine, harmlessProbe(draw, subject.pixel))) {
    const bool culled = raster::isCulled(draw.culling, dropped.front);
    if (!culled && !scissored) continue;
    dropped.fate = culled ? Fate::culled : Fate::scissored;
    dropped.fragment = {};
    dropped.samples.clear();
    fragments.push_back(std::move(dropped));
  }
  std::ranges::stable_sort(fragments, {}, [](const FragmentEvent& fragment) {
    return std::pair(fragment.instance, fragment.triangle);
  });
  return fragments;
}

std::vector<FragmentEvent> DrawWitness::watch(raster::Engine& engine, const raster::Draw& draw) {
  draw_ = &draw;
  engine.draw(*target_, draw);
  draw_ = nullptr;
  return std::exchange(fragments_, {});
}

std::optional<raster::PixelPosition> DrawWitness::watchedPixel() const {
  return draw_ != nullptr ? std::optional(subject_.pixel) : std::nullopt;
}

void DrawWitness::lookedUp(int place, float levelOfDetail, int taps) {
  lookups_[place].levelOfDetail = levelOfDetail;
  lookups_[place].taps = taps;
  lookups_[place].texels.clear();
}

void DrawWitness::readTexel(int place, const raster::TexelRead& read) {
  lookups_[place].texels.push_back(read);
}

void DrawWitness::executed(ProgramType program, int token, int place, agal::Invocation& state) {
  if (program == ProgramType::vertex) {
    if (token == 1) vertex_ = (vertex_ + 1) % 3;
    vertexLogs_[vertex_].executed(draw_->program->vertex, token, state, lookups_[place]);
  } else if (place == placeInQuad()) {
    fragmentLog_.executed(draw_->program->fragment, token, state, lookups_[place]);
  }
}

void DrawWitness::shadedVertices(int firstIndex, int instance, const std::array<int, 3>& indices) {
  triangle_.triangle = (firstIndex - draw_->firstIndex) / 3;
  triangle_.instance = instance;
  triangle_.indices = indices;
}

void DrawWitness::merged(const raster::MergedFragment& fragment) {
  FragmentEvent event = triangle_;
  event.front = fragment.front;
  for (int i = 0; i < 3; ++i) {
    event.vertices[i] = vertexLogs_[i].describe(*draw_, ProgramType::vertex, subject_.textureIds);
    records_ += 1 + event.vertices[i].trace.size();
  }
  event.fragment = fragmentLog_.describe(*draw_, ProgramType::fragment, subject_.textureIds);
  if (fragment.discarded) {
    event.fate = Fate::killed;
  } else {
    for (const raster::MergedSample& sample : fragment.samples) {
      event.samples.push_back(outcomeOf(sample, fragment.front));
    }
    event.fate = fateOf(event.samples, draw_->depthStencil.order);
  }
  records_ += event.samples.size() + event.fragment.trace.size();
  if (records_ > kMaxHistoryRecords) throw TooManyRecords();
  fragments_.push_back(std::move(event));
}

SampleOutcome DrawWitness::outcomeOf(const raster::MergedSample& sample, bool front) const {
  SampleOutcome outcome{sample.number, std::nullopt, true,
                        storedColourOf(sample.before.colours[subject_.slot], target_->format()),
                        storedColourOf(sample.after.colours[subject_.slot], target_->format())};
  if (!target_->hasDepthStencil) return outcome;

  const raster::DepthStencilState& state = draw_->depthStencil;
  const raster::StencilFace& face = front ? state.front : state.back;
  const std::uint32_t before = sample.before.depthStencil;
  const std::uint32_t after = sample.after.depthStencil;
  const std::int32_t depth = raster::toDepth24(sample.depth);
  DepthStencilOutcome tests{.depth = depth,
                            .depthBefore = raster::depthOf(before),
                            .depthAfter = raster::depthOf(after),
                            .depthPasses = raster::passes(state.depthCompare, depth, raster::depthOf(before)),
                            .stencilBefore = raster::stencilOf(before),
                            .stencilAfter = raster::stencilOf(after),
                            .stencilPasses = raster::passesStencil(state, face, before),
                            .action = face.onBothPass};
  outcome.written = tests.depthPasses && tests.stencilPasses;
  if (!outcome.written) {
    tests.action = stencilDecides(tests, state.order) ? face.onDepthPassStencilFail : face.onDepthFail;
  }
  outcome.tests = tests;
  return outcome;
}

}  // namespace s3dref::oracle
