#include "scene/play/inventory.h"

#include <algorithm>

#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"

namespace s3dref::scene {
namespace {

bool isOpaque(raster::Texels texels) {
  const std::vector<std::uint8_t> bgra = raster::convert(std::move(texels), raster::TexelFormat::bgra8).bytes;
  for (std::size_t alpha = 3; alpha < bgra.size(); alpha += 4) {
    if (bgra[alpha] != 255) return false;
  }
  return true;
}

std::optional<Saving> savingAs(const TextureBase& texture, TextureFormat format) {
  const std::uint64_t now = texture.info().bytes;
  if (texture.bytesAs(format) >= now) return std::nullopt;
  return Saving{format, now - texture.bytesAs(format)};
}

class Stocktaker final : public IdleEngine, public ReplayListener {
 public:
  explicit Stocktaker(const Script& script) : script_(script), uses_(script.resources.size()) {}

  using IdleEngine::write;
  void write(const raster::TexturePtr& /*texture*/, int /*face*/, int /*level*/,
             raster::Texels texels) override {
    if (receiver_ >= 0 && !isOpaque(std::move(texels))) uses_[receiver_].translucent = true;
  }

  void beforeCall(const Call& call, Session& session) override {
    receiver_ = call.resource;
    if (call.role() == Role::dispose) notePeak(session);
    const auto* target = call.find<calls::SetRenderToTexture>();
    if (target != nullptr && target->texture && call.throws == 0)
      uses_[target->texture.index].renderedInto = true;
  }

  void finished(Session& session) override {
    notePeak(session);
    for (int index = 0; index < std::ssize(uses_); ++index) {
      if (session.resource(index)) add(session, index);
    }
  }

  Inventory inventory;

 private:
  struct Use {
    bool translucent = false;
    bool renderedInto = false;
  };

  void notePeak(const Session& session) {
    std::uint64_t alive = 0;
    for (const Context3D& context : session.contexts) alive += context.totalGPUMemory();
    inventory.peakBytes = std::max(inventory.peakBytes, alive);
  }

  void add(const Session& session, int index) {
    InventoryItem item{script_.resources[index].id, session.resource(index).info()};
    if (const TextureBase texture = session.texture(index)) {
      const Use& use = uses_[index];
      const bool needsAlpha = use.translucent || use.renderedInto;
      item.sixteenBit =
          savingAs(texture, needsAlpha ? TextureFormat::bgraPacked4444 : TextureFormat::bgrPacked565);
      if (!use.renderedInto && item.info.kind != ResourceKind::rectangleTexture &&
          std::min(item.info.width, item.info.height) >= 4) {
        item.compressed =
            savingAs(texture, needsAlpha ? TextureFormat::compressedAlpha : TextureFormat::compressed);
      }
    }
    inventory.totalBytes += item.info.bytes;
    inventory.sixteenBitSaving += item.sixteenBit ? item.sixteenBit->bytes : 0;
    inventory.compressedSaving += item.compressed ? item.compressed->bytes : 0;
    inventory.items.push_back(std::move(item));
  }

  const Script& script_;
  std::vector<Use> uses_;
  int receiver_ = -1;
};

}  // namespace

Inventory takeInventory(const Script& script) {
  const auto stocktaker = std::make_shared<Stocktaker>(script);
  replay(script, {.engine = stocktaker}, *stocktaker);
  return std::move(stocktaker->inventory);
}

}  // namespace s3dref::scene
