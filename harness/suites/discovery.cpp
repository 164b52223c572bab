#include "harness/suites/discovery.h"

#include <algorithm>
#include <array>
#include <system_error>

#include "base/json/json.h"
#include "base/json/json_list.h"
#include "base/os/files.h"
#include "base/os/paths.h"
#include "harness/suites/goldens.h"

namespace s3dref::harness {
namespace {

namespace fs = std::filesystem;

bool isLeftOut(std::string_view folder, HiddenFolders hidden) {
  constexpr std::array kOfTools = {".bzr", ".git", ".hg", ".jj", ".pijul", ".sl", ".svn", "node_modules"};
  return (hidden == HiddenFolders::leftOut && folder.starts_with('.')) ||
         std::find(kOfTools.begin(), kOfTools.end(), folder) != kOfTools.end();
}

void walkFolder(const fs::path& folder, const std::string& prefix, std::vector<fs::path>& ancestors,
                const std::function<void(std::string)>& visit, HiddenFolders hidden) {
  std::error_code error;
  const fs::path real = realPath(folder, error);
  if (error) throw FileError(folder, "cannot read: " + error.message());
  if (std::find(ancestors.begin(), ancestors.end(), real) != ancestors.end()) return;
  ancestors.push_back(real);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with("._")) continue;  // macOS keeps a file's attributes in these
    std::error_code brokenLink;            // it is visited, so that reading it tells the cause
    if (entry.is_directory(brokenLink)) {
      if (!isLeftOut(name, hidden)) walkFolder(entry.path(), prefix + name + '/', ancestors, visit, hidden);
    } else if (!entry.is_other(brokenLink)) {
      visit(prefix + name);
    }
  }
  ancestors.pop_back();
}

bool mayBeScene(const fs::path& file, Limits limits) {
  if (GoldenFiles(file).hasHashes()) return true;
  try {
    const std::string text = peekAtTextFile(file, limits, kMaxJsonBytes);
    if (JsonWithList(text, "calls", [] {}).objectCount() > 0) return true;
    const JsonTape tape = parseJson(text, limits);
    const JsonValue root(tape);
    return root.kind() == JsonKind::object && (root.find("stage3d") || root.find("calls"));
  } catch (const std::runtime_error&) {
    return true;
  }
}

}  // namespace

void forEachFileBelow(const fs::path& folder, const std::function<void(std::string)>& visit,
                      HiddenFolders hidden) {
  try {
    std::vector<fs::path> ancestors;
    walkFolder(folder, "", ancestors, visit, hidden);
  } catch (const fs::filesystem_error& error) {
    throw FileError(error.path1().empty() ? folder : error.path1(), "cannot read: " + error.code().message());
  }
}

bool hasExtension(std::string_view name, std::string_view extension) {
  const auto sameLetter = [](char lower, char given) {
    return given == lower || (given >= 'A' && given <= 'Z' && given - 'A' + 'a' == lower);
  };
  return name.size() > extension.size() &&
         std::equal(extension.rbegin(), extension.rend(), name.rbegin(), sameLetter);
}

SceneList findScenes(const fs::path& path, Limits limits) {
  std::error_code unreadable;  // the walk reports it
  if (fs::is_regular_file(path, unreadable)) return {path.parent_path(), {path.filename().string()}};
  SceneList scenes{path, {}};
  forEachFileBelow(path, [&](std::string name) {
    if (hasExtension(name, ".json") && mayBeScene(path / name, limits))
      scenes.names.push_back(std::move(name));
  });
  std::sort(scenes.names.begin(), scenes.names.end());
  return scenes;
}

std::string asArgument(const fs::path& path) {
  return (path.string().starts_with('-') ? "./" : "") + withForwardSlashes(path);
}

}  // namespace s3dref::harness
