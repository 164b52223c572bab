#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "scene/model/script_builder.h"
#include "scene/play/dry_run.h"

// A backend gives nothing but frames, so a texture is read by drawing it onto the back buffer.
namespace s3dref::conform {

// Draws a flat texture with a texel to a pixel from the top left, or a face of a cube. `bindings` are those
// of the scene so far. `code` turns the texel in ft0 into the colour in ft0.
void showTexture(scene::ScriptBuilder& scene, const scene::Bindings& bindings,
                 const calls::SetRenderToTexture& target, const ResourceInfo& texture,
                 const std::vector<std::string>& code = {});

// Adds frames that show flat textures to a script that ends in a frame.
class TargetReadout {
 public:
  explicit TargetReadout(const scene::Script& script);

  // One frame, with alpha, for our own engines.
  void showPlainly(int texture);
  // Three opaque frames for texelsShownBy.
  void showExactly(int texture);

  scene::Script build() && { return std::move(builder_).build(); }

 private:
  void show(int texture, const std::vector<std::string>& code);

  scene::ScriptBuilder builder_;
  scene::Bindings bindings_;
  bool presents_;
};

// None if the frames contradict each other or the texture's size.
std::optional<BitmapData> texelsShownBy(const std::function<BitmapData()>& nextFrame,
                                        const ResourceInfo& texture);

}  // namespace s3dref::conform
