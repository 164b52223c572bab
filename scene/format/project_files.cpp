#include "scene/format/project_files.h"

#include <fmt/format.h>

#include "base/os/files.h"
#include "base/os/paths.h"

namespace s3dref::scene {

namespace fs = std::filesystem;

fs::path rootAround(const fs::path& folder) {
  std::error_code error;
  for (fs::path above = realPath(folder, error); above.has_relative_path(); above = above.parent_path()) {
    if (fs::is_regular_file(above / kRootMarker, error)) return above;
  }
  return folder;
}

fs::path resolveWithin(const fs::path& root, const fs::path& folder, const JsonValue& name) {
  const std::string_view text = name.string();
  const auto refuse = [&](const std::string& cause) {
    name.fail(fmt::format("cannot read {}: {}", inQuotes(text), cause));
  };
  if (folder.empty()) refuse("this scene was given no folder");
  if (text.empty() || text.find('\0') != std::string_view::npos) refuse("that is not a file name");
  if (withForwardSlashes(text) != text) refuse("separate folders with /, which works on every system");
  std::error_code error;
  const fs::path realRoot = realPath(root, error);
  const fs::path realFolder = error ? fs::path() : realPath(folder, error);
  if (error) refuse(error.message());
  const auto leaves = [&](const fs::path& path) {
    const fs::path relative = path.lexically_normal().lexically_relative(realRoot);
    return relative.empty() || *relative.begin() == "..";
  };
  const std::string outside = fs::exists(realRoot / kRootMarker, error)
                                  ? fmt::format("outside the folder of {}", (realRoot / kRootMarker).string())
                                  : fmt::format(
                                        "outside the scene's folder; an empty file {} in a folder above "
                                        "opens that to the scene files in it",
                                        kRootMarker);

  // Checked first on the name alone, so that the message tells nothing of what lies outside.
  if (fs::path(text).has_root_path() || leaves(realFolder / text)) refuse("it is " + outside);
  fs::path path = realPath(realFolder / text, error);
  if (error)
    refuse(error.message() + (text.find('\\') != std::string_view::npos ? " (separate folders with /)" : ""));
  if (leaves(path)) refuse("a link takes it " + outside);
  return path;
}

bool isRecipe(const fs::path& file) {
  constexpr std::size_t kLongestRecipe = std::size_t{1} << 20;
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::file_size(file, error) > kLongestRecipe) return false;
  const std::string text = peekAtStartOfFile(file, kLongestRecipe);
  if (text.find("\"record\"") == std::string::npos) return false;
  try {
    const JsonTape tape = parseJson(text);
    const JsonValue root(tape);
    return root.kind() == JsonKind::object && root.find("record") && !root.find("calls");
  } catch (const JsonError&) {
    return false;  // reading it as a scene tells the place
  }
}

}  // namespace s3dref::scene
