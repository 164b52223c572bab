#include "oracle/range/bounds.h"

#include <fmt/format.h>

#include "oracle/range/engine.h"
#include "scene/cut/warnings.h"

namespace s3dref::oracle {
namespace {

using View = range::RangeEngine::View;

// Whatever lies between the back buffer and a frame, such as a stage's layers, keeps the order of values. So
// each end of the ranges can go through it as a picture.
class BoundsCollector final : public scene::ReplayListener {
 public:
  BoundsCollector(const scene::Script& script, range::RangeEngine& engine, const BoundsOptions& options,
                  const std::function<void(FrameBounds&&)>& receive)
      : script_(script), engine_(engine), options_(options), receive_(receive) {}

  void beforeCall(const scene::Call& call, scene::Session& session) override {
    call_ = &call;
    session_ = &session;
    if (call.role() != scene::Role::draw) return;
    engine_.setDrawNumber(static_cast<std::uint32_t>(callOfDraw_.size()));
    callOfDraw_.push_back(static_cast<std::int32_t>(call.index));
  }

  bool wantsFrame(int index) override { return options_.onlyFrame.value_or(index) == index; }

  void frame(scene::Frame&& low) override {
    FrameBounds bounds = {low.index, std::move(low.image), pictureOf(View::high), {}};
    bounds.references = {pictureOf(View::reference)};
    for (const BitmapData* reading : script_.readings) {
      if (low.index < script_.frameCount - 1) break;
      if (reading->width != bounds.low.width || reading->height != bounds.low.height) {
        throw SceneError(fmt::format("{}: one of its readings is {}x{}, but the last frame is {}x{}",
                                     script_.name, reading->width, reading->height, bounds.low.width,
                                     bounds.low.height));
      }
      bounds.references.push_back(*reading);
    }
    // A layer over the back buffer garbles the numbers.
    const auto callOf = [&](std::uint32_t draw) {
      return draw < callOfDraw_.size() ? callOfDraw_[draw] : kNoCall;
    };
    bounds.lastDraw.resize(bounds.low.pixels.size());
    std::ranges::transform(pictureOf(View::lastDraw).pixels, bounds.lastDraw.begin(),
                           [&](std::uint32_t pixel) { return callOf(pixel & 0xFFFFFF); });
    bounds.doubts.resize(bounds.low.pixels.size());
    std::ranges::transform(pictureOf(View::doubt).pixels, bounds.doubts.begin(), [&](std::uint32_t pixel) {
      return DoubtedDraw{callOf((pixel & 0xFFFFFF) >> kDoubtBits),
                         std::min(static_cast<Doubt>(pixel % (1 << kDoubtBits)), Doubt::texels)};
    });
    if (options_.tracesErrors) {
      for (const auto& [draw, program] : engine_.programs()) bounds.programs[callOf(draw)] = program;
      const BitmapData tokens = pictureOf(View::token);
      for (std::size_t i = 0; i < tokens.pixels.size(); ++i)
        bounds.doubts[i].token = static_cast<std::uint16_t>(tokens.pixels[i]);
    }
    receive_(std::move(bounds));
  }

  const scene::Call& currentCall() const { return *call_; }

 private:
  BitmapData pictureOf(View view) {
    engine_.setView(view);
    BitmapData picture = scene::retakeFrame(script_, *call_, *session_);
    engine_.setView(View::low);
    return picture;
  }

  const scene::Script& script_;
  range::RangeEngine& engine_;
  const BoundsOptions& options_;
  const std::function<void(FrameBounds&&)>& receive_;
  std::vector<std::int32_t> callOfDraw_ = {kNoCall};
  const scene::Call* call_ = nullptr;
  scene::Session* session_ = nullptr;
};

}  // namespace

BoundsOptions forOneFrame(const scene::Script& script, BoundsOptions options) {
  if (!options.onlyFrame) options.onlyFrame = scene::lastFrameOf(script);
  if (options.excerpt) return options;
  options.excerpt = std::make_shared<scene::Excerpt>(
      scene::surveyFrame(script, *options.onlyFrame, {.timeLimit = options.timeLimit}));
  return options;
}

void computeBounds(const scene::Script& script, const BoundsOptions& options,
                   const std::function<void(FrameBounds&&)>& receive) {
  if (options.onlyFrame && !options.excerpt)
    return computeBounds(script, forOneFrame(script, options), receive);
  const auto engine =
      std::make_shared<range::RangeEngine>(range::RangeOptions{.gpu = options.gpu,
                                                               .maxMemory = script.maxMemory,
                                                               .threads = options.threads,
                                                               .instructionSet = options.instructionSet,
                                                               .tracesErrors = options.tracesErrors});
  BoundsCollector collector(script, *engine, options, receive);
  try {
    scene::replay(script,
                  {.engine = options.filter ? options.filter(engine) : engine,
                   .order = options.order,
                   .excerpt = options.excerpt.get(),
                   .timeLimit = options.timeLimit},
                  collector);
  } catch (const std::length_error& error) {
    throw SceneError(scene::describeCall(script, collector.currentCall()) + ": " + error.what());
  }
}

}  // namespace s3dref::oracle
