#include "scene/format/script_hash.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <memory>

#include "scene/format/script_writer.h"

namespace s3dref::scene {

std::string hashOfScript(Script script) {
  script.description.clear();
  const std::unique_ptr<XXH64_state_t, decltype(&XXH64_freeState)> state(XXH64_createState(),
                                                                         XXH64_freeState);
  if (XXH64_reset(state.get(), 0) != XXH_OK) throw std::bad_alloc();
  const std::vector<SideFile> sideFiles =
      streamScript(script, SceneStyle::plain, "scene",
                   [&](std::string_view json) { XXH64_update(state.get(), json.data(), json.size()); });
  XXH64_hash_t hash = XXH64_digest(state.get());
  for (const SideFile& side : sideFiles) hash = XXH64(side.bytes.data(), side.bytes.size(), hash);
  for (const BitmapData* reading : script.readings)
    hash = XXH64(reading->pixels.data(), 4 * reading->pixels.size(), hash);
  return fmt::format("{:016x}", hash);
}

}  // namespace s3dref::scene
