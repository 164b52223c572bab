#include "record/scene_folder.h"

#include <fmt/format.h>

#include <bit>
#include <functional>

#include "base/os/files.h"
#include "scene/format/format_keys.h"
#include "scene/format/script_hash.h"
#include "scene/format/script_writer.h"

namespace s3dref::record {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSidePrefix = "s3dref-";

// A scene can keep a byte array in a side file, but not a vector.
void packLongVector(scene::Assets& assets, scene::Call& call) {
  constexpr std::size_t kLongestInPlace = 64;
  const auto isLong = [&](const auto* upload) {
    return upload != nullptr && call.throws == 0 && upload->data && upload->data->size() > kLongestInPlace;
  };
  if (const auto* vertices = call.find<calls::UploadVertices>(); isLong(vertices)) {
    call.arguments = assets.hold(calls::UploadVertexBytes{calls::bytesOf(*vertices->data), 0,
                                                          vertices->startVertex, vertices->numVertices});
  } else if (const auto* indices = call.find<calls::UploadIndices>(); isLong(indices)) {
    const std::vector<std::uint16_t> shorts(indices->data->begin(), indices->data->end());
    call.arguments = assets.copy(calls::UploadIndexBytes{calls::bytesOf<std::uint16_t>(shorts), 0,
                                                         indices->startOffset, indices->count});
  }
}

// The side files of an earlier recording.
std::vector<fs::path> leftOverFiles(const fs::path& folder, std::string_view stem, Limits limits) {
  std::vector<fs::path> files;
  if (!is_regular_file(folder / "scene.json")) return files;
  const std::string earlier = peekAtTextFile(folder / "scene.json", limits, scene::kMaxSceneBytes);
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(kSidePrefix) && !name.starts_with(stem) &&
        earlier.find('"' + name + '"') != std::string::npos)
      files.push_back(entry.path());
  }
  return files;
}

void removeFiles(const std::vector<fs::path>& files) {
  std::error_code ignored;
  for (const fs::path& file : files) fs::remove(file, ignored);
}

}  // namespace

std::uint64_t saveSceneFolder(scene::Script script, const fs::path& folder) {
  for (scene::Call& call : script.calls) packLongVector(*script.assets, call);
  // Named after all the data, so that new side files never replace those of the scene that is there.
  const std::string stem = std::string(kSidePrefix) + hashOfScript(script).substr(0, 8);
  const scene::WrittenScene written = scene::writeScript(script, scene::SceneStyle::compact, stem);
  if (written.json.size() > scene::kMaxSceneBytes)
    throw FileError(folder, fmt::format("the calls pass a scene file's limit of {} MiB; record fewer frames",
                                        scene::kMaxSceneBytes >> 20));

  const std::vector<fs::path> leftOver = leftOverFiles(folder, stem, script.limits);
  std::vector<fs::path> added;  // the latest first
  if (!exists(folder)) added.push_back(folder);
  std::uint64_t size = written.json.size();
  try {
    for (const scene::SideFile& file : written.sideFiles) {
      if (!exists(folder / file.name)) added.insert(added.begin(), folder / file.name);
      writeFile(folder / file.name, file.bytes);
      size += file.bytes.size();
    }
    writeFile(folder / "scene.json", written.json);
  } catch (...) {
    removeFiles(added);
    throw;
  }
  removeFiles(leftOver);
  return size;
}

}  // namespace s3dref::record
