#include "canvas3d/model/materials.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "agal_vm/arithmetic.h"
#include "base/image/image_file.h"
#include "base/image/premultiply.h"
#include "base/json/json.h"
#include "canvas3d/model/material_library.h"
#include "canvas3d/model/named_file.h"
#include "canvas3d/model/statements.h"
#include "rasterizer/argb.h"

namespace s3dref::canvas3d {
namespace {

// Blender's colours are linear light, and a screen's are sRGB.
Rgb shownColour(const float (&linear)[3]) {
  Rgb shown{};
  std::ranges::transform(linear, shown.begin(), [](float part) {
    if (part >= 1) return 1.0F;
    return part > 0.0031308F ? 1.055F * agal::power(part, 1 / 2.4F) - 0.055F : 12.92F * std::max(0.0F, part);
  });
  return shown;
}

enum class MapRole : std::uint8_t { colour, opacity };

// A colour map's alpha counts for nothing, and an opacity map is its alpha if it has any.
BitmapData opaqueFor(MapRole role, BitmapData image) {
  const bool ofAlpha = role == MapRole::opacity && !std::ranges::all_of(image.pixels, argb::isOpaque);
  for (std::uint32_t& pixel : image.pixels)
    pixel = ofAlpha ? argb::grey(argb::alpha(pixel)) : argb::withAlpha(pixel, 255);
  return image;
}

class MaterialLoader {
 public:
  MaterialLoader(const std::filesystem::path& model, const Warn& warn, Limits limits)
      : model_(model), warn_(warn), limits_(limits) {}

  // What follows mtllib is one name with spaces in it, or several names.
  void addLibraries(const std::string& names) {
    const std::vector<std::string_view> words = wordsOf(names);
    const auto isLibrary = [](std::string_view word) {
      return inLowerCase(std::string(word)).ends_with(".mtl");
    };
    if (!std::ranges::all_of(words, isLibrary)) return addLibrary(names);
    for (const std::string_view word : words) addLibrary(std::string(word));
  }

  Material load(const std::string& name) {
    const auto entry = definitions_.find(name);
    if (name.empty() || entry == definitions_.end()) {
      if (!name.empty() && !lacksLibrary_) {
        warn_(fmt::format("{}: no MTL file defines the material {}, so its faces are grey", model_.string(),
                          inQuotes(name)));
      }
      return {.takesVertexColours = true};
    }
    const auto& [library, defined] = entry->second;
    Material material{.colourMap =
                          mapOf(library, defined.diffuse_texname, defined.diffuse_texopt, MapRole::colour)};
    material.opacityMap = mapOf(library, defined.alpha_texname, defined.alpha_texopt, MapRole::opacity);
    if (defined.alpha_texname == defined.diffuse_texname && material.opacityMap.image &&
        *material.opacityMap.image == *material.colourMap.image) {
      material.opacityMap = {};  // a colour map with no alpha, whose brightness is not meant
    }
    // As in Blender, a map stands in for its value.
    if (!material.colourMap.image) material.colour = shownColour(defined.diffuse);
    if (!material.opacityMap.image) material.opacity = std::clamp(defined.dissolve, 0.0F, 1.0F);
    if (defined.emissive_texname.empty()) material.glow = shownColour(defined.emission);
    return material;
  }

 private:
  void addLibrary(const std::string& name) {
    if (!libraryNames_.insert(name).second) return;
    auto file = findNamedFile(model_.parent_path(), name);
    if (!file)
      file = findNamedFile(model_.parent_path(), model_.stem().string() + ".mtl");  // both were renamed
    if (!file) {
      lacksLibrary_ = true;
      return warn_(
          fmt::format("{}: cannot find the MTL file '{}', so its materials are grey", model_.string(), name));
    }
    if (!libraries_.insert(canonical(*file)).second) return;
    try {
      for (const tinyobj::material_t& material : parseMaterialLibrary(readModelText(*file, limits_)))
        definitions_.try_emplace(material.name, *file, material);
    } catch (const ModelError& error) {
      throw error.in(*file);
    }
  }

  TextureMap mapOf(const std::filesystem::path& library, const std::string& name,
                   const tinyobj::texture_option_t& options, MapRole role) {
    if (name.empty()) return {};
    auto file = findNamedFile(library.parent_path(), name);
    if (!file) file = findNamedFile(model_.parent_path(), name);
    const auto [entry, isNew] = images_.try_emplace({file ? canonical(*file).string() : name, role});
    if (isNew) try {
        if (!file) throw FileError(library, fmt::format("cannot find the texture '{}'", name));
        entry->second = std::make_shared<BitmapData>(opaqueFor(role, readTextureImage(*file, limits_)));
      } catch (const FileError& error) {
        warn_(fmt::format("{}; the model is drawn without it", error.what()));
      }
    // The options are for v, which runs against t.
    return {entry->second,
            {options.scale[0], options.scale[1]},
            {options.origin_offset[0], 1 - options.scale[1] - options.origin_offset[1]},
            options.clamp};
  }

  const std::filesystem::path& model_;
  const Warn& warn_;
  Limits limits_;
  bool lacksLibrary_ = false;
  std::set<std::string> libraryNames_;
  std::set<std::filesystem::path> libraries_;
  std::map<std::string, std::pair<std::filesystem::path, tinyobj::material_t>> definitions_;
  std::map<std::pair<std::string, MapRole>, std::shared_ptr<const BitmapData>> images_;
};

}  // namespace

std::vector<Material> loadMaterials(const ModelFile& model, const std::filesystem::path& file,
                                    const Warn& warn, Limits limits) {
  MaterialLoader loader(file, warn, limits);
  for (const std::string& names : model.libraries) loader.addLibraries(names);
  std::set<int> used;
  for (const ModelFile::Triangle& triangle : model.triangles) used.insert(triangle.material);
  std::vector<Material> materials(model.materials.size());
  for (const int index : used) materials[index] = loader.load(model.materials[index].name);
  return materials;
}

Material materialOfTexture(const std::filesystem::path& file, Limits limits) {
  BitmapData image = premultiplied(readTextureImage(file, limits));
  for (std::uint32_t& pixel : image.pixels)
    pixel = argb::packEach([&](int c) { return argb::level(pixel, c) + 255 - argb::alpha(pixel); });
  return {.colourMap = {std::make_shared<BitmapData>(std::move(image))}};
}

}  // namespace s3dref::canvas3d
