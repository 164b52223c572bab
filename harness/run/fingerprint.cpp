#include "harness/run/fingerprint.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "base/os/files.h"
#include "scene/format/script_hash.h"

namespace s3dref::harness {

std::string fingerprintOf(std::string_view bytes) {
  return fmt::format("{:016x}", XXH64(bytes.data(), bytes.size(), 0));
}

std::string fingerprintOfFile(const std::filesystem::path& file, Limits limits) {
  return fingerprintOf(readTextFile(file, limits));
}

std::string fingerprintOfScene(const std::filesystem::path& file, const LoadOptions& options) {
  scene::Script script = scene::loadScript(file, {options.maxMemory, 1, options.limitFactor});
  // These change no pixel, but may say that the scene is open, or excuse an empty frame.
  const std::string claims = fmt::format("{} {}", script.description, script.showsNoDraw);
  return fingerprintOf(scene::hashOfScript(std::move(script)) + claims);
}

}  // namespace s3dref::harness
