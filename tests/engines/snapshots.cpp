#include "tests/engines/snapshots.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "rasterizer/forwarding_engine.h"
#include "scene/play/replay.h"

namespace s3dref::test {
namespace {

class SnapshotEngine : public raster::ForwardingEngine {
 public:
  SnapshotEngine(const EngineOptions& options, Look look)
      : ForwardingEngine(raster::makeEngine(options)),
        look_(look),
        packs_(options.kind == EngineKind::fast) {}

  // Two levels in three reach the fast engine still packed, and spoil all the room that they may.
  using ForwardingEngine::write;
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    if (packs_ && ++levelsWritten_ % 3 != 0) {
      texels.unpack = [bytes = std::exchange(texels.bytes, {})](std::span<std::uint8_t> room) {
        std::fill(std::ranges::copy(bytes, room.begin()).out, room.end(), 0xFF);
      };
    }
    ForwardingEngine::write(texture, face, level, std::move(texels));
  }
  void clear(const raster::Target& target, const raster::Clear& values) override {
    ForwardingEngine::clear(remember(target), values);
  }
  void draw(const raster::Target& target, raster::Draw call) override {
    ForwardingEngine::draw(remember(target), std::move(call));
  }

  // In the order of first use, so that a fault shows where it began and not where it was sampled.
  void present(const raster::Target& shown) override {
    std::stable_partition(targets_.begin(), targets_.end(),
                          [&](const auto& target) { return target != shown; });
    for (const raster::Target& target : targets_) {
      if (target.hasDepthStencil && look_ == Look::depthAndStencilToo) readDepthStencil(target);
    }
    ForwardingEngine::present(shown);
    for (const raster::Target& target : std::exchange(targets_, {})) {
      for (const raster::Attachment& colour : target.colours) {
        read(colour.texture, colour.face, 0);
        if (colour.texture->levelCount > 1) read(colour.texture, colour.face, 1);
      }
    }
    ++presents_;
  }

  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override {
    raster::Texels texels = ForwardingEngine::read(texture, face, level);
    snapshots.push_back({fmt::format("colour of a {}x{} target, face {}, level {}, after {} presents",
                                     texture->width, texture->height, face, level, presents_),
                         texels.width, raster::bytesPerTexel(texels.format), texels.bytes});
    return texels;
  }

  std::vector<std::uint32_t> readDepthStencil(const raster::Target& target) override {
    std::vector<std::uint32_t> values = ForwardingEngine::readDepthStencil(target);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(values.data());
    snapshots.push_back({fmt::format("depth and stencil of a {}x{} target of {} samples, after {} presents",
                                     target.width(), target.height(), target.samples, presents_),
                         target.width(),
                         4 * target.samples,
                         {bytes, bytes + 4 * values.size()}});
    return values;
  }

  std::vector<Snapshot> snapshots;

 private:
  const raster::Target& remember(const raster::Target& target) {
    if (std::find(targets_.begin(), targets_.end(), target) == targets_.end()) targets_.push_back(target);
    return target;
  }

  Look look_;
  bool packs_;
  int levelsWritten_ = 0;
  std::vector<raster::Target> targets_;
  int presents_ = 0;
};

struct StrictListener : scene::ReplayListener {
  void warning(const scene::Call& call, const Stage3DError& error) override {
    throw std::runtime_error(fmt::format("line {}: {}", call.line, error.what()));
  }
  bool wantsFrame(int /*index*/) override { return true; }
};

// As one little-endian number, so that a colour reads AARRGGBB.
std::string hexOfPixel(const Snapshot& snapshot, std::size_t pixel) {
  const auto end = snapshot.bytes.rend() - static_cast<std::ptrdiff_t>(pixel * snapshot.bytesPerPixel);
  return fmt::format("{:02x}", fmt::join(end - snapshot.bytesPerPixel, end, ""));
}

}  // namespace

std::vector<Snapshot> takeSnapshots(const scene::Script& script, const EngineOptions& options, Look look) {
  const auto engine = std::make_shared<SnapshotEngine>(options, look);
  StrictListener listener;
  scene::replay(script, {.engine = engine}, listener);
  return std::move(engine->snapshots);
}

std::optional<std::string> firstDifference(const std::vector<Snapshot>& expected,
                                           const std::vector<Snapshot>& actual) {
  if (expected.size() != actual.size()) return "the number of buffers";
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Snapshot& wanted = expected[i];
    if (wanted.bytes == actual[i].bytes) continue;
    if (wanted.bytes.size() != actual[i].bytes.size()) return "the size of the " + wanted.name;
    const auto byte = std::mismatch(wanted.bytes.begin(), wanted.bytes.end(), actual[i].bytes.begin()).first;
    const std::size_t pixel = (byte - wanted.bytes.begin()) / wanted.bytesPerPixel;
    return fmt::format("the {}, first at pixel {},{}: {} and not {}", wanted.name, pixel % wanted.width,
                       pixel / wanted.width, hexOfPixel(actual[i], pixel), hexOfPixel(wanted, pixel));
  }
  return std::nullopt;
}

}  // namespace s3dref::test
