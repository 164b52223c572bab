#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "conform/random/dice.h"
#include "scene/model/script_builder.h"

namespace s3dref::conform {

// A texture of a random scene.
struct RandomTexture {
  enum class Kind : std::uint8_t { twoD, rectangle, cube };

  // Arguments for setSamplerStateAt.
  struct Sampling {
    WrapMode wrap;
    TextureFilter filter;
    MipFilter mipFilter;
  };

  // Small and ready to be sampled, though perhaps still streaming in.
  static RandomTexture makeSource(Dice& dice, scene::ScriptBuilder& scene, int version);
  // A shape and format to render into, which `create` then makes.
  static RandomTexture planTarget(Dice& dice, int version);

  void create(scene::ScriptBuilder& scene);
  void uploadAll(Dice& dice, scene::ScriptBuilder& scene) const;
  // Streams in the next level, or replaces one.
  void uploadMore(Dice& dice, scene::ScriptBuilder& scene);

  Sampling randomSampling(Dice& dice, bool inVertexProgram) const;
  std::string randomFlags(Dice& dice, const Sampling& sampling) const;
  // Whether the colour just before a coordinate of 0 or 1 is unlike that just after. Uploads have no seam.
  bool jumpsAtEdge(const Sampling& sampling) const {
    return isTarget && sampling.wrap != WrapMode::clamp && sampling.filter == TextureFilter::nearest;
  }

  int faceCount() const { return kind == Kind::cube ? 6 : 1; }
  int levelCount() const;

  calls::Ref<TextureBase> id;
  Kind kind = Kind::twoD;
  TextureFormat format = TextureFormat::bgra;
  int width = 0;
  int height = 0;
  int finestLevel = 0;
  bool isTarget = false;
  std::array<float, 4> phases{};  // of the waves in a smooth texture's channels

 private:
  void upload(Dice& dice, scene::ScriptBuilder& scene, int face, int level) const;
  std::vector<std::uint16_t> smoothTexels(Dice& dice, int face, int level) const;
};

}  // namespace s3dref::conform
