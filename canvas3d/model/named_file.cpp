#include "canvas3d/model/named_file.h"

#include <algorithm>
#include <system_error>
#include <vector>

#include "canvas3d/model/model_file.h"

namespace s3dref::canvas3d {
namespace {

namespace fs = std::filesystem;

fs::path entryInAnyCase(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  std::vector<fs::path> alike;
  for (fs::directory_iterator entry(folder / ".", error), end; entry != end; entry.increment(error)) {
    const fs::path found = entry->path().filename();
    if (inLowerCase(found.string()) == inLowerCase(name.string())) alike.push_back(found);
  }
  return folder / (alike.empty() ? name : *std::min_element(alike.begin(), alike.end()));
}

}  // namespace

std::optional<fs::path> findNamedFile(const fs::path& folder, std::string name) {
  constexpr std::size_t kLongestPath = 4096;
  if (name.size() > kLongestPath) return std::nullopt;
  if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
  std::replace(name.begin(), name.end(), '\\', '/');
  const fs::path given = name;
  std::error_code error;
  for (auto first = given.begin(); first != given.end(); ++first) {
    fs::path path = folder;
    for (auto part = first; part != given.end(); ++part) {
      path = entryInAnyCase(path, *part);
      if (!fs::exists(path, error)) break;
    }
    if (fs::is_regular_file(path, error)) return path;
  }
  return std::nullopt;
}

}  // namespace s3dref::canvas3d
