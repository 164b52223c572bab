#include "backends/web/parts.h"

#include <fmt/format.h>

#include "backends/common/backend.h"
#include "backends/common/installation.h"
#include "base/os/process.h"

namespace s3dref::backends::web {
namespace {

std::filesystem::path requirePart(const std::filesystem::path& name, std::string_view what) {
#ifdef S3DREF_NO_BROWSER
  throw Unsupported(
      "this needs the browser parts, which do not run on Windows; use s3dref for Linux, as in WSL");
#endif
  const std::filesystem::path folder = installedData("backends/web");
  if (exists(folder / name)) return folder / name;
  throw Unsupported(fmt::format("{} not installed; this command installs all the browser parts: {}{}", what,
                                isWritable(folder) ? "" : "sudo ", (folder / "setup").string()));
}

}  // namespace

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
