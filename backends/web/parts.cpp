#include "backends/web/parts.h"

#include <fmt/core.h>
#include <unistd.h>

#include "backends/backends.h"

namespace s3dref::backends::web {
namespace {

std::filesystem::path partsFolder() {
  std::error_code unknown;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  const std::filesystem::path installed = program.parent_path() / S3DREF_WEB_FROM_PROGRAM;
  return exists(installed / "setup", unknown) ? installed.lexically_normal() : S3DREF_WEB_SOURCE;
}

std::filesystem::path requirePart(const std::filesystem::path& name, std::string_view what) {
  const std::filesystem::path folder = partsFolder();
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
