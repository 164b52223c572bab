#include "tests/fuzz/target.h"

#include <set>
#include <stdexcept>

#include "base/os/files.h"

namespace s3dref::fuzz {

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> registered;
  return registered;
}

std::vector<std::string> filesIn(const std::filesystem::path& folder, std::string_view extension,
                                 std::size_t mostBytes) {
  if (!exists(folder)) return {};
  std::set<std::filesystem::path> sorted;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(extension) &&
        entry.file_size() <= mostBytes)
      sorted.insert(entry.path());
  }
  std::vector<std::string> files;
  files.reserve(sorted.size());
  for (const std::filesystem::path& file : sorted) files.push_back(readTextFile(file));
  return files;
}

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("it does not hold that " + property);
}

}  // namespace s3dref::fuzz
