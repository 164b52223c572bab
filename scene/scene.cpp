#include "s3dref/scene.h"

#include "scene/model/script.h"
#include "scene/play/render.h"

namespace s3dref {
namespace {

BitmapData renderOneFrame(const scene::Script& script, int frame, std::optional<int> stopAfterFrame,
                          const RenderOptions& options) {
  BitmapData image;
  scene::renderScript(
      script, {.engineOptions = options.engine, .order = options.order, .stopAfterFrame = stopAfterFrame},
      frame, [&](scene::Frame&& taken) { image = std::move(taken.image); }, options.onWarning);
  return image;
}

}  // namespace

Scene::Scene(scene::Script script) : script_(std::make_shared<const scene::Script>(std::move(script))) {}

Scene Scene::load(const std::filesystem::path& file, const LoadOptions& options) {
  return Scene(scene::loadScript(file, options));
}

Scene Scene::parse(std::string_view json, const std::filesystem::path& folder, const LoadOptions& options) {
  return Scene(scene::parseScript(json, "scene", folder, options));
}

const std::string& Scene::description() const { return script_->description; }

int Scene::frameCount() const { return script_->frameCount; }

BitmapData Scene::render(const RenderOptions& options) const {
  return renderOneFrame(*script_, scene::lastFrameOf(*script_), std::nullopt, options);
}

BitmapData Scene::renderFrame(int frame, const RenderOptions& options) const {
  return renderOneFrame(*script_, frame, frame, options);
}

void Scene::renderFrames(const std::function<void(int, BitmapData)>& receive,
                         const RenderOptions& options) const {
  scene::renderScript(
      *script_, {.engineOptions = options.engine, .order = options.order}, std::nullopt,
      [&](scene::Frame&& taken) { receive(taken.index, std::move(taken.image)); }, options.onWarning);
}

}  // namespace s3dref
