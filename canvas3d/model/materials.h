#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "canvas3d/model/model_file.h"
#include "s3dref/bitmap_data.h"

namespace s3dref::canvas3d {

struct TextureMap {
  std::shared_ptr<const BitmapData> image;  // opaque, and of any size; null for none
  std::array<float, 2> scale = {1, 1};      // of s and t
  std::array<float, 2> offset = {0, 0};
  bool clamped = false;
};

// Colours are as the screen shows them.
struct Material {
  Rgb colour = {1, 1, 1};
  Rgb glow = {0, 0, 0};
  float opacity = 1;
  TextureMap colourMap = {};
  TextureMap opacityMap = {};  // in its green
  bool takesVertexColours = false;
};

using Warn = std::function<void(const std::string& message)>;

// One for each of model.materials, from the MTL files that `file` names. What is missing or cannot be read is
// told to `warn` and done without. Throws scene::FileError for a fault in an MTL file.
std::vector<Material> loadMaterials(const ModelFile& model, const std::filesystem::path& file,
                                    const Warn& warn, Limits limits);

// The picture over white. Throws scene::FileError.
Material materialOfTexture(const std::filesystem::path& file, Limits limits);

}  // namespace s3dref::canvas3d
