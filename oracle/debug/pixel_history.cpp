#include "oracle/debug/pixel_history.h"

#include <fmt/format.h>

#include <algorithm>

#include "agal_vm/float_mode.h"
#include "oracle/debug/draw_witness.h"
#include "oracle/debug/pixel_source.h"
#include "oracle/debug/session_view.h"
#include "rasterizer/argb.h"
#include "rasterizer/forwarding_engine.h"
#include "rasterizer/rules/blending.h"
#include "rasterizer/rules/texel_memory.h"
#include "scene/cut/warnings.h"
#include "scene/model/script_edit.h"

namespace s3dref::oracle {
namespace {

// Stands between a replay and the reference engine, and notes the commands for the target of interest.
class Historian final : public raster::ForwardingEngine, public scene::ReplayListener {
 public:
  Historian(const scene::Script& script, const PixelQuestion& question, const PixelSource& source,
            const std::shared_ptr<raster::Engine>& observed, DrawWitness& witness)
      : ForwardingEngine(observed),
        script_(script),
        question_(question),
        source_(source),
        observed_(*observed),
        witness_(witness) {
    if (!question.texture.empty()) texture_.emplace(script, question.texture, question.face);
  }

  void beforeCall(const scene::Call& call, scene::Session& session) override {
    call_ = &script_.calls[call.index];
    session_ = &session;
    if (texture_ && call.index == source_.lastCall) readTexture(*texture_);
  }

  void afterCall(const scene::Call& call, scene::Session& /*session*/) override {
    if (call.role() == scene::Role::present && (texture_ || call.viewport == source_.viewport)) {
      frameIsOver_ = true;
    }
  }

  void warning(const scene::Call& call, const Stage3DError& error) override {
    const raster::Target* target = currentTargetOf(session_->contexts[call.viewport]);
    if (call.role() != scene::Role::draw || target == nullptr || !slotIn(*target)) return;
    startEvent();
    history.events.push_back({call_, DroppedDraw{error.what()}});
  }

  void clear(const raster::Target& target, const raster::Clear& values) override {
    ForwardingEngine::clear(target, values);
    if (!slotIn(target)) return;
    ClearEvent event{std::nullopt, values.depth, values.stencil};
    if (values.colour) {
      event.colour = storedColourOf(raster::clearTexel(*values.colour, target.format()), target.format());
    }
    startEvent();
    history.events.push_back({call_, event});
  }

  void draw(const raster::Target& target, raster::Draw call) override {
    // No draw can sample a back buffer, so its other pixels need not be drawn.
    const bool isBackBuffer = target.colours.front().texture->isBackBuffer;
    const auto [x, y] = source_.pixel;
    if (isBackBuffer) call.scissor = call.scissor.intersection({x, y, x + 1, y + 1});
    if (const std::optional<std::size_t> slot = slotIn(target)) return follow(target, call, *slot);
    if (!isBackBuffer) ForwardingEngine::draw(target, std::move(call));
  }

  PixelHistory history;

 private:
  // The colour output of `target` that holds the pixel, if any does.
  std::optional<std::size_t> slotIn(const raster::Target& target) const {
    if (call_->index > source_.lastCall || source_.pixel.x >= target.width() ||
        source_.pixel.y >= target.height()) {
      return std::nullopt;
    }
    for (std::size_t slot = target.colours.size(); slot-- > 0;) {
      const raster::Attachment& attachment = target.colours[slot];
      if (texture_ ? attachment == texture_->find(*session_).attachment
                   : attachment.texture->isBackBuffer && call_->viewport == source_.viewport) {
        return slot;
      }
    }
    return std::nullopt;
  }

  void startEvent() {
    if (!std::exchange(frameIsOver_, false)) return;
    history.events.clear();
    history.drawsThatMissed = 0;
    witness_.forgetRecords();
  }

  void follow(const raster::Target& target, const raster::Draw& draw, std::size_t slot) {
    startEvent();
    RunLog::TextureIds ids;
    for (const raster::SamplerBinding& sampler : draw.samplers) {
      if (question_.trace) ids[sampler.slot] = idOfTexture(script_, *session_, sampler.texture);
    }
    std::vector<FragmentEvent> fragments;
    try {
      fragments =
          witness_.follow(observed_, target, draw, {source_.pixel, slot, question_.trace ? &ids : nullptr});
    } catch (const DrawWitness::TooManyRecords&) {
      throw SceneError(fmt::format("{}: the pixel's history is past the limit of {} records",
                                   describeCall(script_, *call_), kMaxHistoryRecords));
    }
    if (fragments.empty()) {
      ++history.drawsThatMissed;
      return;
    }
    history.events.push_back({call_, DrawEvent{idOfProgram(script_, *session_, draw.program), target.samples,
                                               draw.depthStencil, draw.blend, std::move(fragments)}});
  }

  void readTexture(const NamedTexture& named) {
    const auto [texture, face] = named.find(*session_).attachment;
    if (!texture) throw SceneError(named.description() + " does not exist at the end of the frame");
    requirePixelWithin(source_.pixel, texture->width, texture->height, named.description());
    const raster::Texels texels = read(texture, face, 0);
    const std::size_t at = static_cast<std::size_t>(source_.pixel.y) * texels.width + source_.pixel.x;
    history.colour = storedColourOf(raster::loadTexel(texels.format, texels.bytes.data(), at), texels.format);
  }

  const scene::Script& script_;
  const PixelQuestion& question_;
  const PixelSource& source_;
  raster::Engine& observed_;
  DrawWitness& witness_;
  std::optional<NamedTexture> texture_;
  const scene::Call* call_ = nullptr;
  const scene::Session* session_ = nullptr;
  bool frameIsOver_ = false;
};

}  // namespace

PixelHistory historyOfPixel(const scene::Script& script, const PixelQuestion& question) {
  const DefaultFloatMode floatMode;
  const int frame = question.frame.value_or(scene::lastFrameOf(script));
  // The frame may not depend on a texture that is asked about.
  const scene::Excerpt excerpt =
      question.texture.empty() ? surveyFrame(script, frame) : upToFrame(script, frame);
  const PixelSource source =
      question.texture.empty()
          ? sourceOfPixel(script, question, excerpt)
          : PixelSource{.pixel = question.pixel, .lastCall = callOfFrame(script, frame).index};
  DrawWitness witness;
  const auto historian =
      std::make_shared<Historian>(script, question, source, raster::makeObservedEngine(witness), witness);
  historian->history = {frame, source.colour, source.remark, {}, 0, source.pixel};
  scene::replay(script, {.engine = historian, .order = question.order, .excerpt = &excerpt}, *historian);
  return std::move(historian->history);
}

StoredColour storedColourOf(const raster::Texel& texel, raster::TexelFormat format) {
  if (format == raster::TexelFormat::rgbaHalf) return raster::unpackHalves(texel);
  StoredColour colour;
  for (int c = 0; c < 4; ++c) colour[c] = static_cast<float>(argb::level(texel[0], c));
  return colour;
}

}  // namespace s3dref::oracle
