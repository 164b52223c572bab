#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>

namespace s3dref::backends::gl {

// Keeps programs after their scene ends, so that a replay compiles nothing. A driver holds about a megabyte
// for each, so the room follows what one scene uses, and not how many scenes there are.
template <class Program>
class ProgramCache {
 public:
  template <class Make>
  std::shared_ptr<Program> findOrMake(const std::string& source, Make make) {
    if (const auto known = programs_.find(source); known != programs_.end()) return known->second;
    if (programs_.size() >= room_) {
      std::erase_if(programs_, [](const auto& entry) { return entry.second.use_count() == 1; });
      room_ = std::max(room_, 2 * programs_.size());
    }
    return programs_.emplace(source, make()).first->second;
  }

 private:
  std::map<std::string, std::shared_ptr<Program>> programs_;
  std::size_t room_ = 128;
};

}  // namespace s3dref::backends::gl
