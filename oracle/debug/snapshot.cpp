#include "oracle/debug/snapshot.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/json/json.h"
#include "oracle/debug/session_view.h"
#include "rasterizer/argb.h"
#include "rasterizer/rules/depth_stencil.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::oracle {
namespace {

constexpr std::uint32_t kFarthestDepth = 0xFFFFFF;

struct GreyPicture {
  BitmapData image;
  std::string legend;
};

// Most of a perspective scene's depths lie close together, so the greys are spread over those that occur.
GreyPicture pictureOfDepth(BitmapData words) {
  std::uint32_t nearest = kFarthestDepth;
  std::uint32_t farthest = 0;
  for (std::uint32_t& word : words.pixels) {
    word = raster::depthOf(word);
    nearest = std::min(nearest, word);
    if (word != kFarthestDepth) farthest = std::max(farthest, word);
  }
  for (std::uint32_t& word : words.pixels) {
    word = argb::grey(word == kFarthestDepth ? 255
                                             : 224ULL * (word - nearest) / std::max(1U, farthest - nearest));
  }
  const auto depth = [](std::uint32_t value) { return static_cast<float>(value) / kFarthestDepth; };
  std::string legend = "white is 1";
  if (nearest < farthest) legend = fmt::format("grey 224 is {}, {}", depth(farthest), legend);
  if (nearest <= farthest) legend = fmt::format("black is {}, {}", depth(nearest), legend);
  return {std::move(words), legend};
}

GreyPicture pictureOfStencil(BitmapData words) {
  int highest = 1;
  for (const std::uint32_t word : words.pixels) highest = std::max(highest, raster::stencilOf(word));
  for (std::uint32_t& word : words.pixels) word = argb::grey(raster::stencilOf(word) * 255 / highest);
  return {std::move(words), fmt::format("black is 0, white is {}", highest)};
}

// Of each pixel's first sample.
BitmapData depthStencilWords(raster::Engine& engine, const raster::Target& target) {
  const std::vector<std::uint32_t> samples = engine.readDepthStencil(target);
  BitmapData words(target.width(), target.height());
  const std::size_t step = samples.size() / words.pixels.size();
  for (std::size_t at = 0; at < words.pixels.size(); ++at) words.pixels[at] = samples.at(at * step);
  return words;
}

// The calls at which to look, with their frames.
std::map<std::size_t, int> momentsOf(const scene::Script& script, const SnapshotRequest& request,
                                     std::optional<int> onlyFrame) {
  if (request.afterCall && *request.afterCall >= std::ssize(script.calls)) {
    throw SceneError(fmt::format("{}: there is no call {}; calls count from 0, and there are {}", script.name,
                                 *request.afterCall, script.calls.size()));
  }
  if (onlyFrame && !request.afterCall) scene::callOfFrame(script, *onlyFrame);
  std::map<std::size_t, int> moments;
  int frame = 0;
  std::vector<std::size_t> draws;
  for (const scene::Call& call : script.calls) {
    if (request.afterCall == call.index) return {{call.index, frame}};
    if (call.role() == scene::Role::draw) draws.push_back(call.index);
    if (!call.yieldsFrame()) continue;
    if (!request.afterCall && onlyFrame.value_or(frame) == frame) {
      if (request.afterDraw >= std::ssize(draws)) {
        throw SceneError(fmt::format("{}: frame {} has no draw {}; draws count from 0, and it has {}",
                                     script.name, frame, request.afterDraw.value_or(0), draws.size()));
      }
      moments[request.afterDraw ? draws[*request.afterDraw] : call.index] = frame;
    }
    ++frame;
    draws.clear();
  }
  return moments;
}

// Also if it throws.
bool endsFrame(const scene::Call& call) { return call.is<calls::Present, calls::DrawToBitmapData>(); }

class Photographer final : public scene::ReplayListener {
 public:
  Photographer(const scene::Script& script, const SnapshotRequest& request, std::optional<int> onlyFrame,
               const std::function<void(Snapshot&&)>& receive)
      : script_(script),
        request_(request),
        receive_(receive),
        moments_(momentsOf(script, request, onlyFrame)) {
    if (!request.texture.empty()) texture_.emplace(script, request.texture, request.face);
  }

  // Presenting swaps the back buffer away, and loses its depth and stencil.
  void beforeCall(const scene::Call& call, scene::Session& session) override {
    if (endsFrame(call)) visit(call, session);
  }

  void afterCall(const scene::Call& call, scene::Session& session) override {
    if (texture_ && call.role() == scene::Role::clear) noteTarget(call, session);
    if (!endsFrame(call)) visit(call, session);
  }

  bool isDone(const scene::Call& call) override { return call.index >= moments_.rbegin()->first; }

 private:
  // A texture's depth and stencil are found through the target that it was last cleared in.
  void noteTarget(const scene::Call& call, const scene::Session& session) {
    const raster::Target* target = currentTargetOf(session.contexts[call.viewport]);
    if (texture_ && target != nullptr &&
        std::ranges::count(target->colours, texture_->find(session).attachment) > 0) {
      textureTarget_ = *target;
    }
  }

  void visit(const scene::Call& call, const scene::Session& session) {
    const auto moment = moments_.find(call.index);
    if (moment == moments_.end()) return;
    const std::string when =
        fmt::format("{} call {} ({})", endsFrame(call) ? "before" : "after", call.index, call.method().name);
    Snapshot snapshot = texture_ ? ofTexture(*texture_, session, when) : ofTarget(call, session, when);
    snapshot.frame = moment->second;
    receive_(std::move(snapshot));
  }

  Snapshot ofTarget(const scene::Call& call, const scene::Session& session, const std::string& when) const {
    const Context3D& context = session.contexts[call.viewport];
    const raster::Target* target = endsFrame(call) ? backBufferOf(context) : currentTargetOf(context);
    if (target == nullptr)
      throw SceneError(fmt::format("{}: there is no back buffer {}", script_.name, when));
    const raster::Attachment& first = target->colours.front();
    const std::string subject =
        first.texture->isBackBuffer ? "the back buffer" : nameOfTarget(first, session);
    return take(engineOf(context), first, *target, subject + " " + when);
  }

  std::string nameOfTarget(const raster::Attachment& attachment, const scene::Session& session) const {
    return "texture " + inQuotes(idOfTexture(script_, session, attachment.texture));
  }

  Snapshot ofTexture(const NamedTexture& texture, const scene::Session& session,
                     const std::string& when) const {
    const auto [attachment, viewport] = texture.find(session);
    if (!attachment.texture)
      throw SceneError(fmt::format("{} does not exist {}", texture.description(), when));
    if (request_.level >= attachment.texture->levelCount) {
      throw SceneError(fmt::format("{} has no level {}; its last is {}", texture.description(),
                                   request_.level, attachment.texture->levelCount - 1));
    }
    return take(engineOf(session.contexts[viewport]), attachment, textureTarget_,
                nameOfTarget(attachment, session) + " " + when);
  }

  Snapshot take(raster::Engine& engine, const raster::Attachment& attachment, const raster::Target& target,
                const std::string& subject) const {
    if (request_.plane == Plane::colour) {
      const BitmapData image =
          stage3d::bitmapFrom(engine.read(attachment.texture, attachment.face, request_.level));
      return {0, attachment.texture->isBackBuffer ? stage3d::madeOpaque(image) : image, subject};
    }
    if (!target.hasDepthStencil) {
      throw SceneError(fmt::format("{}: {} has no depth and stencil", script_.name, subject));
    }
    const bool isDepth = request_.plane == Plane::depth;
    GreyPicture picture = (isDepth ? pictureOfDepth : pictureOfStencil)(depthStencilWords(engine, target));
    return {0, std::move(picture.image),
            fmt::format("the {} of {}: {}", isDepth ? "depth" : "stencil", subject, picture.legend)};
  }

  const scene::Script& script_;
  const SnapshotRequest& request_;
  const std::function<void(Snapshot&&)>& receive_;
  std::map<std::size_t, int> moments_;
  std::optional<NamedTexture> texture_;
  raster::Target textureTarget_;
};

}  // namespace

void takeSnapshots(const scene::Script& script, const scene::ReplayOptions& options,
                   const SnapshotRequest& request, std::optional<int> onlyFrame,
                   const std::function<void(Snapshot&&)>& receive) {
  Photographer photographer(script, request, onlyFrame, receive);
  scene::replay(script, options, photographer);
}

}  // namespace s3dref::oracle
