#include "record/scene_folder.h"

#include <fmt/format.h>

#include <bit>
#include <functional>

#include "base/json/json.h"
#include "base/os/files.h"
#include "record/swf/bytes.h"
#include "scene/format/script_writer.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"

namespace s3dref::record {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSidePrefix = "s3dref-";

// A scene can keep a byte array in a side file, but not a vector.
void packLongVector(scene::Script& script, scene::Call& call) {
  constexpr std::size_t kLongestInPlace = 64;
  if (call.method->name != "uploadFromVector" || call.throws != 0) return;
  swf::Bytes bytes;
  if (const auto* numbers = std::get_if<std::vector<float>>(&call.arguments.front());
      numbers != nullptr && numbers->size() > kLongestInPlace) {
    for (const float number : *numbers) swf::appendU32(bytes, std::bit_cast<std::uint32_t>(number));
  }
  if (const auto* indices = std::get_if<std::vector<std::uint32_t>>(&call.arguments.front());
      indices != nullptr && indices->size() > kLongestInPlace) {
    for (const std::uint32_t index : *indices) swf::appendU16(bytes, static_cast<std::uint16_t>(index));
  }
  if (bytes.empty()) return;
  const ByteSpan data = script.assets->byteArrays.emplace_back(std::move(bytes));
  scene::Call packed = scene::makeCall("uploadFromByteArray",
                                       {data, 0.0, call.arguments[1], call.arguments[2]}, call.method->kind);
  call.method = packed.method;
  call.arguments = std::move(packed.arguments);
}

// Named after all the data, so that new side files never replace those of the scene that is there.
std::string stemFor(const scene::Script& script) {
  const scene::WrittenScene plain = scene::writeScript(script, scene::SceneStyle::plain);
  std::size_t hash = std::hash<std::string>()(plain.json);
  for (const scene::SideFile& file : plain.sideFiles)
    hash = 31 * hash + std::hash<std::string_view>()(
                           {reinterpret_cast<const char*>(file.bytes.data()), file.bytes.size()});
  return fmt::format("{}{:08x}", kSidePrefix, static_cast<std::uint32_t>(hash));
}

// The side files of an earlier recording.
std::vector<fs::path> leftOverFiles(const fs::path& folder, std::string_view stem) {
  std::vector<fs::path> files;
  if (!is_regular_file(folder / "scene.json")) return files;
  const std::string earlier = peekAtTextFile(folder / "scene.json");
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
  for (scene::Call& call : script.calls) packLongVector(script, call);
  const std::string stem = stemFor(script);
  const scene::WrittenScene written = scene::writeScript(script, scene::SceneStyle::compact, stem);
  if (written.json.size() > kMaxJsonBytes)
    throw FileError(folder, fmt::format("the calls pass a scene file's limit of {} MiB; record fewer frames",
                                        kMaxJsonBytes >> 20));

  const std::vector<fs::path> leftOver = leftOverFiles(folder, stem);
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
