#include "oracle/suspects/rehearsal.h"

#include <functional>
#include <set>
#include <utility>

#include "rasterizer/forwarding_engine.h"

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
  explicit Tape(const std::shared_ptr<raster::Engine>& engine) : ForwardingEngine(engine), engine_(engine) {}

  void reserve(const raster::Target& /*target*/) override {}
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    addUpload(buffer.get(), [=, kept = std::vector(bytes.begin(), bytes.end())](raster::Engine& engine) {
      engine.write(buffer, byteOffset, kept);
    });
  }
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    addUpload(texture.get(), [=, kept = std::move(texels)](raster::Engine& engine) {
      engine.write(texture, face, level, kept);
    });
  }
  void clear(const raster::Target& target, const raster::Clear& values) override {
    add(target, [=](raster::Engine& engine) { engine.clear(target, values); });
  }
  void draw(const raster::Target& target, raster::Draw call) override {
    used_.insert(call.indices.get());
    for (const raster::VertexStream& stream : call.streams) used_.insert(stream.buffer.get());
    for (const raster::SamplerBinding& sampler : call.samplers) used_.insert(sampler.texture.get());
    add(target, [=, kept = std::move(call)](raster::Engine& engine) { engine.draw(target, kept); });
  }
  void present(const raster::Target& target) override {
    add(target, [=](raster::Engine& engine) { engine.present(target); });
  }

  void play(const Tampering& tampering, std::span<const raster::PixelRect> windows) {
    const bool altersUploads = tampering.texels != nullptr;
    const bool uploadsAll = !std::exchange(holdsTrueUploads_, !altersUploads) || altersUploads;
    const auto engine = filterFor(tampering)(std::make_shared<WindowedEngine>(engine_, windows));
    for (const auto& [filled, command] : commands_) {
      if (filled == nullptr || uploadsAll || changing_.contains(filled)) command(*engine);
    }
  }

 private:
  using Command = std::function<void(raster::Engine&)>;

  void addUpload(const void* resource, Command command) {
    if (used_.contains(resource)) changing_.insert(resource);
    commands_.emplace_back(resource, std::move(command));
  }
  void add(const raster::Target& target, Command command) {
    for (const raster::Attachment& attachment : target.colours) changing_.insert(attachment.texture.get());
    commands_.emplace_back(nullptr, std::move(command));
  }

  std::shared_ptr<raster::Engine> engine_;
  std::vector<std::pair<const void*, Command>> commands_;  // an upload with the resource that it fills
  std::set<const void*> used_;
  std::set<const void*> changing_;  // drawn into, or filled again after use
  bool holdsTrueUploads_ = false;
};

Rehearsal::Rehearsal(const scene::Script& script, const BoundsOptions& options)
    : script_(script),
      ending_(options.excerpt->calls.back()),
      tape_(std::make_shared<Tape>(
          filterFor(withSamplesOf(options.gpu))(raster::makeEngine({.threads = options.threads})))),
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
  tape_->play(tampering, windows);
  return scene::retakeFrame(script_, ending_, session_);
}

}  // namespace s3dref::oracle
