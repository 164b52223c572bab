#pragma once

#include <cstdint>
#include <vector>

#include "scene/model/script.h"
#include "scene/play/session.h"

namespace s3dref::scene {

// Estimates what a replay's resources and render targets occupy, and throws SceneError past the script's
// limit. Stage3D's own limits leave out samples and depth, and a scene can turn them off.
class MemoryBudget {
 public:
  explicit MemoryBudget(const Script& script);

  // Before a call, for render targets: an engine may allocate them at once.
  void admit(const Call& call, Session& session);
  // After a call, for resources, which take no memory until they are written.
  void record(const Call& call, const Session& session);

 private:
  void charge(std::uint64_t& account, std::uint64_t bytes, const Call& call);

  const Script& script_;
  std::vector<std::uint64_t> backBuffers_;
  std::vector<std::vector<int>> madeByContext_;  // since each viewport's last dispose
  std::vector<std::uint64_t> resources_;
  std::vector<std::uint64_t> targets_;  // each texture's samples, depth and stencil
  std::uint64_t readBack_ = 0;
  std::uint64_t total_;
};

}  // namespace s3dref::scene
