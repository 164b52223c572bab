#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "s3dref/bitmap_data.h"
#include "s3dref/engine_options.h"
#include "s3dref/render_enums.h"

namespace s3dref {

namespace scene {
struct Script;
}

// A scene that cannot be read or played. what() reads "FILE:LINE: call 7 (setCulling): the cause".
class SceneError : public std::runtime_error {
 public:
  explicit SceneError(const std::string& message, int number = 0)
      : std::runtime_error(message), number_(number) {}

  // The Stage3D error that ended the scene, or 0.
  int number() const { return number_; }

 private:
  int number_;
};

struct LoadOptions {
  // Bytes that the scene's files, images, resources and render targets may need together.
  std::uint64_t maxMemory = std::uint64_t{4} << 30;
  int threads = 0;      // for decoding images; 0: one for each core
  int limitFactor = 1;  // multiplies the limits on the size of files and images, as --raise-limits does
};

struct RenderOptions {
  EngineOptions engine = {};
  std::optional<TestOrder> order = std::nullopt;  // by default the scene's own
  // Hears once of each kind of thing that Flash would keep quiet about, such as a dropped draw.
  std::function<void(const std::string&)> onWarning = nullptr;
};

// A checked list of Stage3D calls with all their data (docs/scene-format.md). It never changes, so any
// number of threads may render it at once. Whatever is wrong with a scene is a SceneError.
class Scene {
 public:
  static Scene load(const std::filesystem::path& file, const LoadOptions& options = {});
  // The scene may read the files in `folder`; with an empty path, none.
  static Scene parse(std::string_view json, const std::filesystem::path& folder = {},
                     const LoadOptions& options = {});

  const std::string& description() const;
  int frameCount() const;

  // Gives the last frame, and checks all calls.
  BitmapData render(const RenderOptions& options = {}) const;
  // Checks only the calls up to that frame, which counts from 0.
  BitmapData renderFrame(int frame, const RenderOptions& options = {}) const;
  // Plays all calls, and hands over each frame in turn.
  void renderFrames(const std::function<void(int frame, BitmapData image)>& receive,
                    const RenderOptions& options = {}) const;

 private:
  explicit Scene(scene::Script script);
  // For s3dref's own checks.
  friend const scene::Script& scriptOf(const Scene& owner) { return *owner.script_; }

  std::shared_ptr<const scene::Script> script_;
};

}  // namespace s3dref
