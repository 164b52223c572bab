#pragma once

#include <array>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.h"
#include "base/os/files.h"
#include "canvas3d/model/position.h"
#include "s3dref/model3d.h"

namespace s3dref::canvas3d {

inline constexpr std::size_t kMaxModelBytes = std::size_t{1} << 28;

struct ModelError : std::runtime_error {
  ModelError(int at, const std::string& cause) : std::runtime_error(cause), line(at) {}
  FileError in(const std::filesystem::path& file) const;
  int line;
};

using Rgb = std::array<float, 3>;

// All that a model's file says, of which a Model3D keeps only a part.
struct ModelFile {
  struct Vertex {
    Position position{};  // in binary64, as map coordinates need
    float s = 0;
    float t = 0;
    Rgb colour = {1, 1, 1};

    ModelVertex rounded() const;
  };
  struct Triangle {
    Model3D::Triangle corners{};
    std::array<int, 3> normals = {-1, -1, -1};  // -1 for none
    int material = 0;
  };
  struct MaterialUse {
    std::string name;  // empty for none
    // Why some of its faces cannot take a texture; it matters only if they are given one.
    std::optional<ModelError> textureFault = {};
  };

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<Position> normals;  // of length 1, or 0 if unusable
  std::vector<MaterialUse> materials = {{""}};
  std::vector<std::string> libraries;  // what follows each mtllib

  Model3D toModel3D() const;
};

// Both throw scene::FileError.
ModelFile readModelFile(const std::filesystem::path& file, Limits limits = {});
std::string readModelText(const std::filesystem::path& file, Limits limits);

// Both throw ModelError.
ModelFile parseXmlModel(std::string_view text);
ModelFile parseObjModel(std::string_view text, Limits limits = {});

// These throw std::invalid_argument unless all of `word` is one number that binary32 can hold.
double parseCoordinate(std::string_view word);
int parseIndex(std::string_view word);

std::string inLowerCase(std::string text);

}  // namespace s3dref::canvas3d
