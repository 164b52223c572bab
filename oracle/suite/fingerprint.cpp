#include "oracle/suite/fingerprint.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "scene/files.h"
#include "scene/script_writer.h"

namespace s3dref::oracle {

std::string fingerprintOf(std::string_view bytes) {
  return fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0));
}

std::string fingerprintOfFile(const std::filesystem::path& file) {
  return fingerprintOf(scene::readTextFile(file));
}

std::string fingerprintOfScene(const std::filesystem::path& file, const LoadOptions& options) {
  const scene::Script script = scene::loadScript(file, {options.maxMemory, 1});
  const scene::WrittenScene written = scene::writeScript(script, scene::SceneStyle::plain);
  // The plain style leaves this key out.
  XXH64_hash_t hash = XXH64(written.json.data(), written.json.size(), script.showsNoDraw ? 1 : 0);
  for (const scene::SideFile& side : written.sideFiles)
    hash = XXH64(side.bytes.data(), side.bytes.size(), hash);
  return fmt::format("{:016x}", hash);
}

}  // namespace s3dref::oracle
