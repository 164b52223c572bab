#include "scene/format/resource_names.h"

#include <fmt/format.h>

#include <algorithm>

namespace s3dref::scene {

int ResourceNames::create(const std::optional<JsonValue>& id, ResourceKind kind, int viewport) {
  const int resource = static_cast<int>(resources_.size());
  if (id) {
    const auto [entry, isNew] = byId_.try_emplace(std::string(id->string()), resource);
    const int earlier = entry->second;
    if (!isNew && !disposed_[earlier] && earlier >= firstLiving_[resources_[earlier].viewport]) {
      id->fail(fmt::format("the id {} already names a resource that has not been disposed of",
                           inQuotes(id->string())));
    }
    entry->second = resource;
  }
  resources_.push_back({id ? std::string(id->string()) : "", kind, viewport});
  disposed_.push_back(false);
  return resource;
}

int ResourceNames::find(const JsonValue& id) const {
  if (const auto found = byId_.find(std::string(id.string())); found != byId_.end()) return found->second;
  std::vector<std::string_view> known;
  known.reserve(byId_.size());
  for (const auto& entry : byId_) known.push_back(entry.first);
  std::sort(known.begin(), known.end());
  id.fail(unknownName("id", id.string(), known));
}

}  // namespace s3dref::scene
