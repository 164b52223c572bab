#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/json/json.h"
#include "scene/model/script.h"

namespace s3dref::scene {

// The resources that a scene has named so far.
class ResourceNames {
 public:
  explicit ResourceNames(std::vector<ResourceEntry>& resources) : resources_(resources) {}

  // An id can be given again once its resource is disposed of.
  int create(const std::optional<JsonValue>& id, ResourceKind kind, int viewport);
  void dispose(int resource) { disposed_[resource] = true; }
  void disposeViewport(int viewport) { firstLiving_[viewport] = static_cast<int>(resources_.size()); }

  bool knows(const JsonValue& id) const { return byId_.contains(std::string(id.string())); }
  int find(const JsonValue& id) const;
  const ResourceEntry& operator[](int resource) const { return resources_[resource]; }

 private:
  std::vector<ResourceEntry>& resources_;
  std::vector<bool> disposed_;
  std::unordered_map<int, int> firstLiving_;  // by viewport
  std::unordered_map<std::string, int> byId_;
};

}  // namespace s3dref::scene
