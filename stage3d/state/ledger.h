#pragma once

#include <array>
#include <cstdint>
#include <list>

#include "stage3d/state/resource_state.h"

namespace s3dref::stage3d {

// A context's living resources, held to the profile's budgets. Passing one is error 3691.
class Ledger {
 public:
  explicit Ledger(Profile profile) : profile_(profile) {}

  void add(ResourceState& resource, std::uint64_t charge);
  void recharge(ResourceState& resource, std::uint64_t charge);
  void remove(ResourceState& resource);

  const std::list<ResourceState*>& resources() const { return resources_; }

  bool ignoresLimits = false;

 private:
  struct Account {
    int count = 0;
    std::uint64_t bytes = 0;
  };

  Account& accountOf(const ResourceState& resource) { return accounts_[static_cast<int>(resource.kind)]; }

  Profile profile_;
  std::list<ResourceState*> resources_;
  std::array<Account, static_cast<int>(ResourceKind::videoTexture) + 1> accounts_{};
};

}  // namespace s3dref::stage3d
