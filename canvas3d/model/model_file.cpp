#include "canvas3d/model/model_file.h"

#include <fmt/format.h>

#include <limits>
#include <locale>

#include "agal_vm/float_mode.h"
#include "agal_vm/text/from_chars.h"
#include "base/json/json.h"
#include "base/os/files.h"

namespace s3dref {
namespace canvas3d {
namespace {

template <class Number>
Number parseWhole(std::string_view word, std::string_view expected) {
  const std::string_view digits = word.substr(word.starts_with('+') ? 1 : 0);
  Number value{};
  const auto [end, error] = fromChars(digits.data(), digits.data() + digits.size(), value);
  constexpr double kLargest = std::numeric_limits<float>::max();
  if (error == std::errc() && end == digits.data() + digits.size() && value >= -kLargest &&
      value <= kLargest) {
    return value;
  }
  throw std::invalid_argument(fmt::format("expected {}, but found {}", expected, inQuotes(word)));
}

}  // namespace

double parseCoordinate(std::string_view word) { return parseWhole<double>(word, "a finite number"); }

int parseIndex(std::string_view word) { return parseWhole<int>(word, "a vertex index"); }

std::string inLowerCase(std::string text) {
  for (char& letter : text) letter = std::tolower(letter, std::locale::classic());
  return text;
}

FileError ModelError::in(const std::filesystem::path& file) const {
  return {fmt::format("{}:{}", file.string(), line), what()};
}

ModelVertex ModelFile::Vertex::rounded() const {
  return {static_cast<float>(position[0]), static_cast<float>(position[1]), static_cast<float>(position[2]),
          s, t};
}

Model3D ModelFile::toModel3D() const {
  Model3D model;
  for (const Vertex& vertex : vertices) {
    const auto [x, y, z, s, t] = vertex.rounded();
    model.addVertex(x, y, z, s, t);
  }
  for (const Triangle& triangle : triangles)
    model.addTriangle(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
  return model;
}

std::string readModelText(const std::filesystem::path& file, Limits limits) {
  std::string text = readTextFile(file, limits, kMaxModelBytes);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  if (text.find('\0') != std::string::npos) throw FileError(file, "this is not UTF-8 text");
  return text;
}

ModelFile readModelFile(const std::filesystem::path& file, Limits limits) try {
  const std::string extension = inLowerCase(file.extension().string());
  if (extension == ".xml") return parseXmlModel(readModelText(file, limits));
  if (extension == ".obj") return parseObjModel(readModelText(file, limits), limits);
  throw FileError(file, "a model's name must end in .xml or .obj");
} catch (const ModelError& error) {
  throw error.in(file);
}

}  // namespace canvas3d

Model3D Model3D::load(const std::filesystem::path& file) {
  const DefaultFloatMode floatMode;
  return canvas3d::readModelFile(file).toModel3D();
}

}  // namespace s3dref
