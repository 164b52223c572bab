#include "bench/sharpness/specimen.h"

#include "backends/registry.h"
#include "conform/judge/scene_judge.h"
#include "oracle/check/gpu_search.h"
#include "oracle/verdict/frame_ranges.h"
#include "scene/render.h"

namespace s3dref::sharpness {
namespace {

oracle::GpuModel modelOfDriver() { return backends::describeBackend("gl").gpu; }

// For each count of samples that `check` may try, those of the coarsest grid, which hold those of any other.
std::vector<oracle::FrameBounds> widestRangesAround(const oracle::CheckBasis& basis) {
  oracle::BoundsOptions options = basis.options;
  std::vector<std::vector<int>> counts = oracle::otherSampleCounts(*options.excerpt);
  counts.push_back(options.gpu.sampleCounts);
  options.gpu.subPixelBits = 4;
  std::vector<oracle::FrameBounds> ranges;
  for (const std::vector<int>& samples : counts) {
    options.gpu.sampleCounts = samples;
    ranges.push_back(oracle::boundsOfFrame(basis.script.value(), options));
  }
  return ranges;
}

// Gives frames that are already drawn. Their replay would have stopped at a wrong error.
struct DrawnFrames final : backends::Backend {
  explicit DrawnFrames(std::vector<BitmapData> drawn) : frames(std::move(drawn)) {}

  backends::BackendFacts facts() const override { return {"gl", "", modelOfDriver()}; }
  backends::Rendering render(const scene::Script& script) override {
    backends::Rendering rendering{
        static_cast<int>(frames.size()), [this](int index) { return frames[index]; }, {}};
    for (const scene::Call& call : script.calls) {
      if (call.throws != 0) rendering.errors.push_back({call.index, call.throws});
    }
    return rendering;
  }

  std::vector<BitmapData> frames;
};

}  // namespace

Specimen::Specimen(scene::Script script, std::optional<int> onlyFrame)
    : script_(std::move(script)), onlyFrame_(onlyFrame), faultless_(render(std::identity())) {
  oracle::computeBounds(
      script_, {.gpu = modelOfDriver(), .onlyFrame = onlyFrame}, [&](oracle::FrameBounds&& bounds) {
        const BitmapData& frame = faultless_.at(bounds_.size());
        oracle::RangeRules& rules = rules_.emplace_back();
        if (const std::int64_t failed = oracle::judgeByRanges(bounds, frame).failedPixels; failed > 0) {
          falseAlarms_ += failed;
          BitmapData& mask = rules.ignored.mask.emplace(oracle::nearestLegalImage(bounds, frame));
          for (std::size_t at = 0; at < mask.pixels.size(); ++at)
            mask.pixels[at] = mask.pixels[at] != frame.pixels[at] ? ~0U : 0;
        }
        bounds_.push_back(std::move(bounds));
      });
}

std::vector<BitmapData> Specimen::render(const oracle::EngineFilter& fault) const {
  std::vector<BitmapData> frames;
  const scene::ReplayOptions options{.engine = fault(backends::makeBackendEngine("gl")),
                                     .order = TestOrder::gpu};
  if (onlyFrame_) return {scene::renderFrame(script_, options, onlyFrame_).image};
  scene::renderFrames(script_, options,
                      [&](scene::Frame&& frame) { frames.push_back(std::move(frame.image)); });
  return frames;
}

bool Specimen::rejects(const std::vector<BitmapData>& frames) const {
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (frames[i] != faultless_[i] &&
        oracle::judgeByRanges(bounds_[i], frames[i], rules_[i]).failedPixels > 0)
      return true;
  }
  return false;
}

harness::Status Specimen::pinnedVerdict(const BitmapData& frame) const {
  return oracle::judgeByRanges(bounds_.front(), frame, rules_.front()).status;
}

harness::Status Specimen::unpinnedVerdict(const BitmapData& frame) {
  if (!unpinned_) {
    unpinned_ = oracle::basisOf(script_, {.frame = onlyFrame_});
    widest_ = widestRangesAround(*unpinned_);
  }
  // The search computes ranges for each picture, which is spared where it cannot succeed.
  const auto excludes = [&](const oracle::FrameBounds& bounds) {
    return oracle::judgeByRanges(bounds, frame, rules_.front()).failedPixels > 0;
  };
  if (excludes(unpinned_->bounds) && std::ranges::all_of(widest_, excludes)) return harness::Status::failed;

  oracle::CheckBasis basis = *unpinned_;
  return oracle::judgeOnLikeliestGpu(basis, frame, rules_.front(), false).findings.verdict.status;
}

harness::Status Specimen::resultOfConform(std::vector<BitmapData> frames) const {
  DrawnFrames backend(std::move(frames));
  const conform::SceneJudge judge{{backend, {.gpu = backend.facts().gpu}}, false};
  return judge(script_, {script_.name, 1, false}).status;
}

double Specimen::judgedShare() const {
  return oracle::judgeByRanges(bounds_.back(), faultless_.back()).judgedShare;
}

}  // namespace s3dref::sharpness
