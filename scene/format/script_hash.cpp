#include "scene/format/script_hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "scene/format/script_writer.h"

namespace s3dref::scene {

std::string hashOfScript(Script script) {
  script.description.clear();
  const WrittenScene written = writeScript(script, SceneStyle::plain);
  XXH64_hash_t hash = XXH64(written.json.data(), written.json.size(), 0);
  for (const SideFile& side : written.sideFiles) hash = XXH64(side.bytes.data(), side.bytes.size(), hash);
  for (const BitmapData* reading : script.readings)
    hash = XXH64(reading->pixels.data(), 4 * reading->pixels.size(), hash);
  return fmt::format("{:016x}", hash);
}

}  // namespace s3dref::scene
