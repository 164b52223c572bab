#include "stage3d/state/ledger.h"

#include <fmt/format.h>

#include "stage3d/state/errors.h"

namespace s3dref::stage3d {

void Ledger::add(ResourceState& resource, std::uint64_t charge) {
  const int maxCount = budgetOf(resource.kind, profile_).count;
  if (!ignoresLimits && accountOf(resource).count >= maxCount) {
    throw flashError(3691, fmt::format("a context may have {} {} objects", maxCount, nameOf(resource.kind)));
  }
  recharge(resource, charge);
  resource.entry = resources_.insert(resources_.end(), &resource);
  ++accountOf(resource).count;
}

void Ledger::recharge(ResourceState& resource, std::uint64_t charge) {
  const std::uint64_t megabytes = budgetOf(resource.kind, profile_).megabytes;
  const std::uint64_t total = accountOf(resource).bytes - resource.charge + charge;
  if (!ignoresLimits && total > megabytes << 20) {
    throw flashError(3691,
                     fmt::format("all {} objects together may take {} MB", nameOf(resource.kind), megabytes));
  }
  accountOf(resource).bytes = total;
  resource.charge = charge;
}

void Ledger::remove(ResourceState& resource) {
  accountOf(resource).bytes -= resource.charge;
  --accountOf(resource).count;
  resources_.erase(resource.entry);
}

}  // namespace s3dref::stage3d
