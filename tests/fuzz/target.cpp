#include "tests/fuzz/target.h"

#include <set>
#include <stdexcept>

#include "base/os/files.h"

namespace s3dref::fuzz {

std::map<std::string, Target>& targets() {
  static std::map<std::string, Target> registered;
  return registered;
}

void addFiles(Seeds& seeds, const std::filesystem::path& folder, std::string_view extension,
              std::size_t mostBytes) {
  if (!exists(folder)) return;
  std::set<std::filesystem::path> sorted;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && entry.path().string().ends_with(extension) &&
        entry.file_size() <= mostBytes)
      sorted.insert(entry.path());
  }
  for (const std::filesystem::path& file : sorted) seeds.push_back(readTextFile(file));
}

void require(bool holds, const std::string& property) {
  if (!holds) throw std::logic_error("it does not hold that " + property);
}

}  // namespace s3dref::fuzz
