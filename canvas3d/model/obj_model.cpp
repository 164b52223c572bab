#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <sstream>
#include <utility>
#include <vector>

#include "canvas3d/model/model_file.h"
#include "canvas3d/model/polygon.h"
#include "canvas3d/model/statements.h"

namespace s3dref::canvas3d {
namespace {

// OBJ counts from 1, or back from the latest with negative numbers. Gives -1 if there is no such item.
int resolveObjIndex(int index, std::size_t count) {
  const std::int64_t place = index < 0 ? static_cast<std::int64_t>(count) + index : index - 1;
  return place >= 0 && place < static_cast<std::int64_t>(count) ? static_cast<int>(place) : -1;
}

std::string noSuchItem(std::string_view what, int index, std::size_t count) {
  return fmt::format("there is no {} {}: the file has {} so far, counted from 1", what, index, count);
}

// tinyobjloader's own numbers will not do: it rounds with libm's pow, and takes a misprint for zero.
Position coordinatesOf(std::span<const std::string_view> words, std::size_t needed) {
  Position numbers{};
  for (std::size_t i = 0; i < std::min(words.size(), numbers.size()); ++i)
    numbers[i] = parseCoordinate(words[i]);
  if (words.size() >= needed) return numbers;
  throw std::invalid_argument(fmt::format("expected {} coordinates, but found {}", needed, words.size()));
}

// For what only adorns a model, and so is done without if it is unusable.
std::optional<Position> usableCoordinatesOf(std::span<const std::string_view> words) try {
  return coordinatesOf(words, 3);
} catch (const std::invalid_argument&) {
  return std::nullopt;
}

std::vector<tinyobj::index_t> cornersOfFace(const Statement& face) {
  std::string line = "f";
  for (const std::string_view word : face.words) (line += ' ') += word;
  std::istringstream stream(line);
  // tinyobjloader takes 1.5 or 1x for the index 1.
  std::replace(line.begin(), line.end(), '/', ' ');
  for (const std::string_view index : wordsOf(std::string_view(line).substr(1))) parseIndex(index);

  std::vector<tinyobj::index_t> corners;
  tinyobj::callback_t callbacks;
  callbacks.index_cb = [](void* list, tinyobj::index_t* found, int count) {
    static_cast<decltype(&corners)>(list)->assign(found, found + count);
  };
  tinyobj::LoadObjWithCallback(stream, callbacks, &corners);
  if (corners.size() >= 3) return corners;
  throw std::invalid_argument(fmt::format("a face needs 3 corners, but this has {}", corners.size()));
}

class ObjReader {
 public:
  ObjReader(bool fromBlender, Limits limits) : fromBlender_(fromBlender), limits_(limits) {}

  void read(const Statement& statement) {
    if (statement.keyword == "v") {
      addPoint(statement.words);
    } else if (statement.keyword == "vt") {
      addTexturePlace(statement);
    } else if (statement.keyword == "vn") {
      model.normals.push_back(unitOf(usableCoordinatesOf(statement.words).value_or(Position{})));
    } else if (statement.keyword == "f") {
      addFace(statement);
    } else if (statement.keyword == "usemtl") {
      useMaterial(std::string(statement.rest));
    } else if (statement.keyword == "o" && fromBlender_) {
      material_ = 0;  // it names each object's material anew, and writes nothing for an object with none
    } else if (statement.keyword == "mtllib" && !statement.rest.empty()) {
      model.libraries.emplace_back(statement.rest);
    }
  }

  ModelFile model;

 private:
  void addPoint(std::span<const std::string_view> words) {
    ModelFile::Vertex& point = points_.emplace_back(ModelFile::Vertex{coordinatesOf(words, 3), 0, 1});
    if (const auto colour = words.size() >= 6 ? usableCoordinatesOf(words.subspan(3)) : std::nullopt)
      std::ranges::transform(*colour, point.colour.begin(),
                             [](double part) { return static_cast<float>(part); });
  }

  void addTexturePlace(const Statement& statement) {
    std::array<float, 2>& place = texturePlaces_.emplace_back();
    try {
      const Position uv =
          coordinatesOf(std::span(statement.words).first(std::min(statement.words.size(), place.size())), 1);
      place = {static_cast<float>(uv[0]), static_cast<float>(uv[1])};
    } catch (const std::invalid_argument& error) {
      unusablePlaces_.try_emplace(static_cast<int>(texturePlaces_.size()) - 1, statement.line, error.what());
    }
  }

  void useMaterial(const std::string& name) {
    const auto [entry, isNew] = materials_.try_emplace(name, static_cast<int>(model.materials.size()));
    if (isNew) model.materials.push_back({name});
    material_ = entry->second;
  }

  int texturePlaceFor(int index, int line) {
    const int place = resolveObjIndex(index, texturePlaces_.size());
    std::optional<ModelError>& fault = model.materials[material_].textureFault;
    if (fault || index == 0) return place;
    if (place < 0) fault.emplace(line, noSuchItem("texture vertex", index, texturePlaces_.size()));
    if (const auto unusable = unusablePlaces_.find(place); unusable != unusablePlaces_.end())
      fault = unusable->second;
    return place;
  }

  int vertexFor(const tinyobj::index_t& corner, int line) {
    const int point = resolveObjIndex(corner.vertex_index, points_.size());
    if (point < 0) throw std::invalid_argument(noSuchItem("vertex", corner.vertex_index, points_.size()));
    const int place = texturePlaceFor(corner.texcoord_index, line);
    const auto [entry, isNew] =
        vertices_.try_emplace({point, place}, static_cast<int>(model.vertices.size()));
    if (!isNew) return entry->second;
    ModelFile::Vertex& vertex = model.vertices.emplace_back(points_[point]);
    if (place >= 0) {
      vertex.s = texturePlaces_[place][0];
      vertex.t = 1 - texturePlaces_[place][1];  // v counts from the bottom
    }
    return entry->second;
  }

  int vertexAt(const Triangulation::Crossing& crossing, const std::vector<int>& vertices) {
    const ModelFile::Vertex first = model.vertices[vertices[crossing.ends[0]]];
    ModelFile::Vertex blend = first;
    for (int i = 1; i < 4; ++i) {
      const ModelFile::Vertex& end = model.vertices[vertices[crossing.ends[i]]];
      for (int axis = 0; axis < 3; ++axis)
        blend.position[axis] += crossing.weights[i] * (end.position[axis] - first.position[axis]);
      blend.s += crossing.weights[i] * (end.s - first.s);
      blend.t += crossing.weights[i] * (end.t - first.t);
    }
    model.vertices.push_back(blend);
    return static_cast<int>(model.vertices.size()) - 1;
  }

  void addFace(const Statement& face) {
    std::vector<int> vertices;
    std::vector<int> normals;
    std::vector<Position> outline;
    for (const tinyobj::index_t& corner : cornersOfFace(face)) {
      vertices.push_back(vertexFor(corner, face.line));
      normals.push_back(resolveObjIndex(corner.normal_index, model.normals.size()));
      outline.push_back(model.vertices[vertices.back()].position);
    }
    const Triangulation filled = triangulate(outline, limits_);
    for (const Triangulation::Crossing& crossing : filled.crossings) {
      vertices.push_back(vertexAt(crossing, vertices));
      normals.push_back(normals[crossing.ends[0]]);
    }
    for (std::size_t i = 0; i + 3 <= filled.corners.size(); i += 3) {
      const auto of = [at = &filled.corners[i]](const std::vector<int>& items) {
        return std::array{items[at[0]], items[at[1]], items[at[2]]};
      };
      model.triangles.push_back({of(vertices), of(normals), material_});
    }
  }

  bool fromBlender_;
  Limits limits_;
  std::vector<ModelFile::Vertex> points_;
  std::vector<std::array<float, 2>> texturePlaces_;
  std::map<int, ModelError> unusablePlaces_;
  std::map<std::pair<int, int>, int> vertices_;                      // by point and texture place
  std::map<std::string, int> materials_ = {{"", 0}, {"(null)", 0}};  // Blender writes both for none
  int material_ = 0;
};

}  // namespace

ModelFile parseObjModel(std::string_view text, Limits limits) {
  ObjReader reader(text.starts_with("# Blender"), limits);
  forEachStatement(text, [&](const Statement& statement) { reader.read(statement); });
  return std::move(reader.model);
}

}  // namespace s3dref::canvas3d
