#include "conform/judge/own_targets.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/json/json.h"
#include "conform/judge/target_readout.h"
#include "oracle/suspects/tampering.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"
#include "stage3d/state/bitmaps.h"
#include "stage3d/state/context_state.h"

namespace s3dref::conform {
namespace {

// What a texture holds when the frame ends.
struct TargetContents {
  int texture = 0;
  std::size_t lastCall = 0;                          // that drew into it or cleared it
  std::set<std::pair<std::size_t, int>> reads = {};  // of level 0 since then: a draw's ordinal, and its slot
  ResourceInfo info = {};
  BitmapData texels = {};  // the backend's
};

// Only a flat 8-bit texture comes through a frame whole. Its smaller levels keep their ranges.
std::vector<TargetContents> targetsReadIn(const scene::Script& script) {
  constexpr std::ptrdiff_t kMostTargets = 8;
  std::map<int, std::size_t> ordinalBySlot;  // of the call in hand
  const auto noteReads = [&](raster::Draw& draw, const oracle::DrawPlace& place) {
    for (const raster::SamplerBinding& sampler : draw.samplers) {
      if (sampler.state.mipFilter == MipFilter::mipnone) ordinalBySlot[sampler.slot] = place.ordinal;
    }
  };
  scene::DryRun run(script, oracle::filterFor({.draw = noteReads})(std::make_shared<scene::IdleEngine>()));
  const scene::Session& session = run.session();
  std::map<int, TargetContents> rendered;
  for (const scene::Call& call : script.calls) {
    ordinalBySlot.clear();
    run.make(call);
    rendered.erase(call.resource);  // an upload, or its disposal
    if (call.role() != scene::Role::draw && call.role() != scene::Role::clear) continue;
    const stage3d::ContextState& context = session.context(call.viewport);
    for (const auto& [slot, ordinal] : ordinalBySlot) {
      const auto read = rendered.find(session.indexOf.at(context.drawState.samplers[slot].texture.get()));
      if (read != rendered.end()) read->second.reads.emplace(ordinal, slot);
    }
    for (const stage3d::TextureTarget& slot : context.targets.slots()) {
      if (!slot.texture) continue;
      const int texture = session.indexOf.at(slot.texture.get());
      rendered[texture] = {texture, call.index};
    }
  }

  std::vector<TargetContents> targets;
  for (auto& [texture, contents] : rendered) {
    if (contents.reads.empty() ||
        session.stateOf(texture)->context != &session.context(script.calls.back().viewport))
      continue;
    contents.info = session.stateOf(texture)->info();
    if (contents.info.format == TextureFormat::bgra && contents.info.kind != ResourceKind::cubeTexture)
      targets.push_back(std::move(contents));
  }
  std::ranges::stable_sort(targets, {}, &TargetContents::lastCall);
  targets.erase(targets.begin(), targets.end() - std::min(std::ssize(targets), kMostTargets));
  return targets;
}

// The scene's draws read uploaded copies of those texels, and the targets themselves keep their ranges.
oracle::EngineFilter readingTexelsOf(const std::vector<TargetContents>& targets) {
  return [&targets](const std::shared_ptr<raster::Engine>& engine) {
    std::map<std::pair<std::size_t, int>, raster::TexturePtr> copies;
    for (const TargetContents& target : targets) {
      const auto copy = std::make_shared<raster::Texture>(
          raster::Texture{.width = target.texels.width, .height = target.texels.height});
      engine->write(copy, 0, 0, stage3d::texelsFrom(target.texels, copy->width, copy->height));
      for (const auto& read : target.reads) copies[read] = copy;
    }
    const auto readCopies = [copies](raster::Draw& draw, const oracle::DrawPlace& place) {
      for (raster::SamplerBinding& sampler : draw.samplers) {
        if (const auto copy = copies.find({place.ordinal, sampler.slot}); copy != copies.end())
          sampler.texture = copy->second;
      }
    };
    return oracle::filterFor({.draw = readCopies})(engine);
  };
}

class PassJudge {
 public:
  PassJudge(const Examiner& examiner, const scene::Script& script, int frame)
      : examiner_(examiner.bounds.excerpt ? examiner : examiner.ofFrame(script, frame)),
        script_(script),
        excerpt_(*examiner_.bounds.excerpt),
        cut_(withCalls(script, excerpt_.calls)),
        targets_(targetsReadIn(cut_)) {}

  std::optional<JudgedPicture> run() {
    if (targets_.empty() || !askBackend()) return std::nullopt;
    TargetReadout readout(cut_);
    for (const TargetContents& target : targets_) readout.showPlainly(target.texture);
    oracle::BoundsOptions options = examiner_.bounds;
    options.onlyFrame.reset();
    options.excerpt = nullptr;
    options.filter = readingTexelsOf(targets_);
    computeBounds(std::move(readout).build(), options, [&](oracle::FrameBounds&& bounds) {
      const int target = bounds.index - cut_.frameCount;
      if (target == -1)
        frame_.bounds = std::move(bounds);
      else if (target >= 0 && !failure_)
        judgeTarget(targets_[target], bounds);
    });
    JudgedPicture judged = failure_ ? std::move(*failure_) : judgeFrame();
    judged.bounds.index = excerpt_.frame;
    judged.verdict.restsOnOwnTargets = true;
    return judged;
  }

 private:
  bool askBackend() {
    TargetReadout readout(cut_);
    for (const TargetContents& target : targets_) readout.showExactly(target.texture);
    const scene::Script played = std::move(readout).build();
    const backends::Rendering rendering = examiner_.backend.render(played);
    if (rendering.frameCount != played.frameCount || !compareErrors(played, rendering).empty()) return false;
    frame_.actual = rendering.frame(cut_.frameCount - 1);
    int next = cut_.frameCount;
    for (TargetContents& target : targets_) {
      std::optional<BitmapData> texels = texelsShownBy([&] { return rendering.frame(next++); }, target.info);
      if (!texels) return false;
      target.texels = std::move(*texels);
    }
    return true;
  }

  std::int32_t inScript(std::int64_t call) const {
    return call == oracle::kNoCall ? oracle::kNoCall : static_cast<std::int32_t>(excerpt_.calls[call].index);
  }

  void judgeTarget(const TargetContents& target, const oracle::FrameBounds& shown) {
    const auto cropped = [&](const BitmapData& image) {
      return oracle::partOverFrame({0, target.texels, {}, {}}, image, {});
    };
    oracle::FrameBounds bounds{0, cropped(shown.low), cropped(shown.high),
                               std::vector(target.texels.pixels.size(), inScript(target.lastCall))};
    oracle::RangeVerdict verdict = judgeByRanges(bounds, target.texels);
    verdict.likelyDraw = oracle::kNoCall;  // which draw made a texel is not known
    const std::string name = inQuotes(script_.resources[target.texture].id);
    shares_.push_back(
        fmt::format("{} ({})", name, oracle::describeShares(verdict.judgedShare, verdict.narrowShare)));
    if (verdict.failedPixels == 0) return;
    verdict.message = fmt::format("in its texture {}, as call {} leaves it: {}", name,
                                  inScript(target.lastCall), verdict.message);
    failure_ = {std::move(bounds), target.texels, std::move(verdict)};
  }

  JudgedPicture judgeFrame() {
    for (std::int32_t& call : frame_.bounds.lastDraw) call = inScript(call);
    for (oracle::DoubtedDraw& doubted : frame_.bounds.doubts) doubted.call = inScript(doubted.call);
    frame_.verdict = judgeByRanges(frame_.bounds, frame_.actual, examiner_.rules);
    frame_.verdict.message.insert(0, fmt::format("given its own {}: ", fmt::join(shares_, ", ")));
    return std::move(frame_);
  }

  const Examiner examiner_;
  const scene::Script& script_;
  const scene::Excerpt& excerpt_;
  const scene::Script cut_;
  std::vector<TargetContents> targets_;
  JudgedPicture frame_;
  std::optional<JudgedPicture> failure_;
  std::vector<std::string> shares_;
};

}  // namespace

std::optional<JudgedPicture> judgePassByPass(const Examiner& examiner, const scene::Script& script,
                                             int frame) {
  // Half floats cannot tell the texels of a large target apart.
  if (examiner.bounds.gpu.precision == Precision::mobile) return std::nullopt;
  if (std::ranges::none_of(script.calls, &scene::Call::is<calls::SetRenderToTexture>)) return std::nullopt;
  try {
    return PassJudge(examiner, script, frame).run();
  } catch (const backends::BackendFailure&) {  // as from a capture, which has only the scene's own frames
  } catch (const SceneError&) {                // the longer scene is past a limit
  }
  return std::nullopt;
}

}  // namespace s3dref::conform
