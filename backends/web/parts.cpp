#include "backends/web/parts.h"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>

#include "backends/common/backend.h"
#include "backends/common/installation.h"
#include "base/os/files.h"
#include "base/os/process.h"

namespace s3dref::backends::web {
namespace {

std::filesystem::path sourcesOfParts() {
#ifdef S3DREF_NO_BROWSER
  throw Unsupported(
      "this needs the browser parts, which do not run on Windows; use s3dref for Linux, as in WSL");
#endif
  return installedData("backends/web");
}

std::size_t hashOfSources(const std::filesystem::path& folder) {
  std::size_t sum = 0;  // so that the order of a listing does not count
  for (std::filesystem::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    const std::string name = entry->path().lexically_relative(folder).generic_string();
    if (name == "built" || name == "node_modules") entry.disable_recursion_pending();
    if (entry->is_regular_file())
      sum += std::hash<std::string>()(name + '\0' + peekAtTextFile(entry->path()));
  }
  return sum;
}

// Named after the sources, so that no s3dref takes the parts of another.
std::optional<std::filesystem::path> cacheFor(const std::filesystem::path& sources) {
  for (const auto& [variable, below] : {std::pair("XDG_CACHE_HOME", "s3dref"), {"HOME", ".cache/s3dref"}}) {
    const char* folder = std::getenv(variable);
    if (folder == nullptr || !std::filesystem::path(folder).is_absolute()) continue;
    return std::filesystem::path(folder) / below /
           fmt::format("web-{}-{:016x}", S3DREF_VERSION, hashOfSources(sources));
  }
  return std::nullopt;
}

std::filesystem::path requirePart(const std::filesystem::path& name, std::string_view what) {
  const std::filesystem::path sources = sourcesOfParts();
  // A checkout sets them up in place.
  for (const std::filesystem::path& folder : {cacheFor(sources).value_or(sources), sources}) {
    if (std::error_code unreadable; exists(folder / name, unreadable)) return folder / name;
  }
  throw Unsupported(fmt::format("{} not installed; 's3dref setup' installs all the browser parts", what));
}

std::string asShellWord(const std::filesystem::path& path) {
  std::string word = "'";
  for (const char letter : path.string()) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + '\'';
}

}  // namespace

std::filesystem::path setUpParts() {
  const std::filesystem::path sources = sourcesOfParts();
  const std::optional<std::filesystem::path> cache = cacheFor(sources);
  if (!cache) throw Unsupported("there is no cache folder: set HOME or XDG_CACHE_HOME to an absolute path");
  // It keeps the terminal, on which sudo may ask for a password.
  const std::string command = "bash " + asShellWord(sources / "setup") + ' ' + asShellWord(*cache);
  if (std::system(command.c_str()) != 0) throw Unsupported("the browser parts could not be set up");
  return *cache;
}

std::filesystem::path builtPart(std::string_view name) {
  return requirePart(std::filesystem::path("built") / name, fmt::format("{} is", name));
}

std::vector<std::string> nodeCommand(std::string_view script) {
  const std::filesystem::path modules = requirePart("node_modules", "Ruffle, OpenFL and Playwright are");
  if (!isOnPath("node"))
    throw Unsupported("there is no node on the PATH; install it with `sudo apt-get install nodejs`");
  return {"node", (modules.parent_path() / script).string()};
}

}  // namespace s3dref::backends::web
