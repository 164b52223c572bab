#include "oracle/suspects/rehearsal.h"

#include <functional>
#include <set>
#include <utility>

#include "rasterizer/forwarding_engine.h"
#include "scene/render.h"

namespace s3dref::oracle {
namespace {

class WindowedEngine final : public raster::ForwardingEngine {
 public:
  WindowedEngine(std::shared_ptr<raster::Engine> inner, std::span<const raster::PixelRect> windows)
      : ForwardingEngine(std::move(inner)), windows_(windows) {}

  void draw(const raster::Target& target, raster::Draw call) override {
    if (windows_.empty() || !target.colours.front().texture->isBackBuffer)
      return ForwardingEngine::draw(target, std::move(call));
    const raster::PixelRect scissor = call.scissor;
    for (const raster::PixelRect& window : windows_) {
      call.scissor = scissor.intersection(window);
      if (!call.scissor.empty()) ForwardingEngine::draw(target, call);
    }
  }

 private:
  std::span<const raster::PixelRect> windows_;
};

}  // namespace

// Keeps commands for later. Only reads reach the engine at once.
class Rehearsal::Tape final : public raster::ForwardingEngine {
 public:
  Tape(const std::shared_ptr<raster::Engine>& engine, std::size_t mostBytes)
      : ForwardingEngine(engine), engine_(engine), mostBytes_(mostBytes) {}

  void reserve(const raster::Target& /*target*/) override {}
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    keptBytes_ += bytes.size();
    addUpload(&buffer->contents, [=, kept = std::vector(bytes.begin(), bytes.end())](raster::Engine& engine) {
      engine.write(buffer, byteOffset, kept);
    });
  }
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    keptBytes_ += texels.bytes.size();
    addUpload(&texture->contents, [=, kept = std::move(texels)](raster::Engine& engine) {
      engine.write(texture, face, level, kept);
    });
  }
  void clear(const raster::Target& target, const raster::Clear& values) override {
    add(target, [=](raster::Engine& engine) { engine.clear(target, values); });
  }
  void draw(const raster::Target& target, raster::Draw call) override {
    used_.insert(&call.indices->contents);
    for (const raster::VertexStream& stream : call.streams) used_.insert(&stream.buffer->contents);
    for (const raster::SamplerBinding& sampler : call.samplers) used_.insert(&sampler.texture->contents);
    add(target, [=, kept = std::move(call)](raster::Engine& engine) { engine.draw(target, kept); });
  }
  void present(const raster::Target& target) override {
    add(target, [=](raster::Engine& engine) { engine.present(target); });
  }

  // It then keeps nothing.
  bool isOverfull() const { return keptBytes_ > mostBytes_; }

  std::shared_ptr<raster::Engine> engineWith(const Tampering& tampering,
                                             std::span<const raster::PixelRect> windows) const {
    return filterFor(tampering)(std::make_shared<WindowedEngine>(engine_, windows));
  }

  void play(const Tampering& tampering, std::span<const raster::PixelRect> windows) {
    const bool altersUploads = tampering.texels != nullptr;
    const bool uploadsAll = !std::exchange(holdsTrueUploads_, !altersUploads) || altersUploads;
    engine_->finish();
    for (const Resource resource : changing_) resource->reset();
    const auto engine = engineWith(tampering, windows);
    for (const auto& [filled, command] : commands_) {
      if (filled == nullptr || uploadsAll || changing_.contains(filled)) command(*engine);
    }
  }

 private:
  using Resource = std::unique_ptr<raster::Contents>*;
  using Command = std::function<void(raster::Engine&)>;

  void addUpload(Resource resource, Command command) {
    if (used_.contains(resource)) changing_.insert(resource);
    keep(resource, std::move(command));
  }
  void add(const raster::Target& target, Command command) {
    for (const raster::Attachment& attachment : target.colours) {
      if (changing_.insert(&attachment.texture->contents).second)
        keptBytes_ += std::size_t{4} * target.width() * target.height();
    }
    keep(nullptr, std::move(command));
  }
  void keep(Resource filled, Command command) {
    commands_.emplace_back(filled, std::move(command));
    if (isOverfull()) commands_.clear();
  }

  std::shared_ptr<raster::Engine> engine_;
  std::size_t mostBytes_;
  std::vector<std::pair<Resource, Command>> commands_;  // an upload with the resource that it fills
  std::set<Resource> used_;
  std::set<Resource> changing_;  // drawn into, or filled again after use
  std::size_t keptBytes_ = 0;
  bool holdsTrueUploads_ = false;
};

Rehearsal::Rehearsal(const scene::Script& script, const BoundsOptions& options, std::size_t mostKeptBytes)
    : script_(script),
      options_(options),
      tape_(std::make_shared<Tape>(
          filterFor(withSamplesOf(options.gpu))(raster::makeEngine({.threads = options.threads})),
          mostKeptBytes)),
      session_(
          openSession(script,
                      {.engine = filterFor({.draw = std::bind_front(&SceneSurvey::note, &survey_)})(tape_),
                       .order = options.order},
                      nullptr)) {
  for (const scene::Call& call : options.excerpt->calls) {
    try {
      session_.perform(call);
    } catch (const Stage3DError&) {  // as its `throws` demands
    }
    survey_.drawCalls.resize(survey_.drawCount, call.index);
  }
}

BitmapData Rehearsal::frameWith(const Tampering& tampering, std::span<const raster::PixelRect> windows) {
  if (tape_->isOverfull()) {
    const scene::ReplayOptions anew{.engine = tape_->engineWith(tampering, windows),
                                    .order = options_.order,
                                    .excerpt = options_.excerpt.get()};
    return scene::renderFrame(script_, anew).image;
  }
  tape_->play(tampering, windows);
  return scene::retakeFrame(script_, options_.excerpt->calls.back(), session_);
}

}  // namespace s3dref::oracle
