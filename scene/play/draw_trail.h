#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "scene/play/replay.h"

namespace s3dref::scene {

enum class DrawFate : std::uint8_t {
  shown,
  dropped,
  afterLastFrame,
  cleared,
  unreadTexture,
  unshownBackBuffer,
};

// "the draw is never shown: it comes after the last frame"
std::string_view describeFate(DrawFate fate);

struct FollowedDraw {
  const Call* call;
  DrawFate fate;
};

// Follows a replay on any engine, to learn which draws reach a frame, directly or through textures, depth
// and stencil. It looks at the calls alone, so a draw that touches no pixel may count as shown.
class DrawTrail {
 public:
  explicit DrawTrail(const Script& script) : script_(script) {}

  // After each call. `failed` says that it gave a silent error.
  void follow(const Call& call, Session& session, bool failed);

  // The draws without `throws`, in order. None until the scene's last frame has been followed.
  std::vector<FollowedDraw> draws() const;

 private:
  // A texture's six faces, and then a depth and a stencil for each number of samples.
  using Planes = std::bitset<16>;

  struct Use {
    std::size_t surface;
    Planes planes;
  };

  struct Step {
    const Call* call;
    std::vector<Use> reads;
    std::vector<Use> writes;  // none for a dropped draw
    bool toBackBuffer = false;
  };

  Use use(const raster::TexturePtr& texture, Planes planes);
  std::vector<Use> planesOf(const raster::Target& target, std::uint32_t clearMask);
  std::vector<Use> shownBy(const Call& call, Session& session);

  const Script& script_;
  std::map<std::weak_ptr<const raster::Texture>, std::size_t, std::owner_less<>> surfaces_;
  std::vector<Step> steps_;  // up to the last frame
  int frames_ = 0;
};

// Whether the scene says that no draw is meant to show, and none does.
bool hidesDrawsOnPurpose(const Script& script, const std::vector<FollowedDraw>& draws);

}  // namespace s3dref::scene
