#include "backends/web/parts.h"

#include <fmt/core.h>
#include <unistd.h>

#include "backends/backends.h"
#include "backends/installation.h"

namespace s3dref::backends::web {
namespace {

std::filesystem::path requirePart(const std::filesystem::path& name, std::string_view what) {
  const std::filesystem::path folder = installedData("backends/web");
  if (exists(folder / name)) return folder / name;
  throw Unsupported(fmt::format("{} not installed; this command installs all the browser parts: {}{}", what,
                                access(folder.c_str(), W_OK) == 0 ? "" : "sudo ",
                                (folder / "setup").string()));
}

}  // namespace

std::filesystem::path builtPart(std::string_view name) {
  return requirePart(std::filesystem::path("built") / name, fmt::format("{} is", name));
}

std::vector<std::string> nodeCommand(std::string_view script) {
  const std::filesystem::path modules = requirePart("node_modules", "Ruffle, OpenFL and Playwright are");
  return {"node", (modules.parent_path() / script).string()};
}

}  // namespace s3dref::backends::web
