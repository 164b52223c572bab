#include "s3dref/scene.h"

#include "scene/model/script.h"
#include "scene/render.h"

namespace s3dref {
namespace {

scene::ReplayOptions replayOptionsOf(const RenderOptions& options) {
  return {.engineOptions = options.engine, .order = options.order};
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
  return scene::renderFrame(*script_, replayOptionsOf(options), std::nullopt, options.onWarning).image;
}

BitmapData Scene::renderFrame(int frame, const RenderOptions& options) const {
  return scene::renderFrame(*script_, replayOptionsOf(options), frame, options.onWarning).image;
}

void Scene::renderFrames(const std::function<void(int, BitmapData)>& receive,
                         const RenderOptions& options) const {
  scene::renderFrames(
      *script_, replayOptionsOf(options),
      [&](scene::Frame&& taken) { receive(taken.index, std::move(taken.image)); }, options.onWarning);
}

}  // namespace s3dref
