#include "canvas3d/portrait.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include "agal_vm/float_mode.h"
#include "canvas3d/lit_painter.h"
#include "canvas3d/matrices.h"

namespace s3dref::canvas3d {
namespace {

// Moves and scales the triangles to fill the unit sphere, and only then rounds them to binary32.
void centre(ModelFile& model) {
  const auto forEachCorner = [&](auto visit) {
    for (const ModelFile::Triangle& triangle : model.triangles) {
      for (const int corner : triangle.corners) visit(model.vertices[corner].position);
    }
  };
  Position middle{};
  for (int axis = 0; axis < 3; ++axis) {
    double low = std::numeric_limits<double>::max();
    double high = -low;
    forEachCorner([&](const Position& corner) {
      low = std::min(low, corner[axis]);
      high = std::max(high, corner[axis]);
    });
    middle[axis] = (low + high) / 2;
  }
  double radiusSquared = std::numeric_limits<double>::min();
  forEachCorner([&](const Position& corner) {
    radiusSquared = std::max(radiusSquared, dotProduct(offsetOf(corner, middle), offsetOf(corner, middle)));
  });
  const double radius = std::sqrt(radiusSquared);
  for (ModelFile::Vertex& vertex : model.vertices) {
    vertex.position = offsetOf(vertex.position, middle);
    // One that no triangle uses may lie anywhere.
    for (double& part : vertex.position) part = static_cast<float>(std::clamp(part / radius, -2.0, 2.0));
  }
}

// Vertex colours run up to 1, or in some files up to 255.
void scaleVertexColours(ModelFile& model) {
  const auto isOfBytes = [](const ModelFile::Vertex& vertex) { return std::ranges::max(vertex.colour) > 2; };
  if (std::ranges::none_of(model.vertices, isOfBytes)) return;
  for (ModelFile::Vertex& vertex : model.vertices) {
    for (float& part : vertex.colour) part /= 255;
  }
}

std::vector<Material> materialsFor(const ModelFile& model, const Portrait& portrait) {
  std::vector<Material> materials =
      portrait.texture.empty()
          ? loadMaterials(model, portrait.model, portrait.warn, portrait.limits)
          : std::vector(model.materials.size(), materialOfTexture(portrait.texture, portrait.limits));
  for (std::size_t i = 0; i < materials.size(); ++i) {
    const auto& fault = model.materials[i].textureFault;
    if (fault && (materials[i].colourMap.image || materials[i].opacityMap.image))
      throw fault->in(portrait.model);
  }
  return materials;
}

CanvasState viewOf(const Portrait& portrait) {
  // From 4 away, the unit sphere spans 29 degrees.
  const float distance =
      4 * std::max(1.0F, static_cast<float>(portrait.height) / static_cast<float>(portrait.width));
  CanvasState view;
  view.fov = 30;
  view.nearPlane = distance - 2;
  view.farPlane = distance + 2;
  view.matrix(2, 3) = -distance;
  view.matrix = product(view.matrix, rotation(0, static_cast<float>(portrait.pitch)));
  view.matrix = product(view.matrix, rotation(1, static_cast<float>(portrait.yaw)));
  return view;
}

Position inModelSpace(const Position& direction, const CanvasMatrix& matrix) {
  const auto along = [&](int axis) {
    return dotProduct(direction, {matrix(0, axis), matrix(1, axis), matrix(2, axis)});
  };
  return {along(0), along(1), along(2)};
}

LitTriangle litTriangle(const ModelFile& model, const ModelFile::Triangle& triangle, const Material& material,
                        const Position& toLight) {
  const auto vertex = [&](int corner) -> const auto& { return model.vertices[triangle.corners[corner]]; };
  const bool hasNormals = std::ranges::all_of(
      triangle.normals, [&](int normal) { return normal >= 0 && model.normals[normal] != Position{}; });
  const Position flat = unitOf(normalOf(vertex(0).position, vertex(1).position, vertex(2).position));
  LitTriangle lit{{}, &material};
  for (int corner = 0; corner < 3; ++corner) {
    lit.corners[corner] = {
        vertex(corner).rounded(), material.takesVertexColours ? vertex(corner).colour : Rgb{1, 1, 1},
        static_cast<float>(dotProduct(hasNormals ? model.normals[triangle.normals[corner]] : flat, toLight))};
  }
  return lit;
}

void keepTranslucentFarthestFirst(std::vector<LitTriangle>& triangles, const Position& toViewer) {
  std::erase_if(triangles, [](const LitTriangle& triangle) {
    return triangle.material->opacity == 1 && !triangle.material->opacityMap.image;
  });
  const auto nearness = [&](const LitTriangle& triangle) {
    double sum = 0;
    for (const LitCorner& at : triangle.corners)
      sum += dotProduct({at.vertex.x, at.vertex.y, at.vertex.z}, toViewer);
    return sum;
  };
  std::ranges::stable_sort(triangles, {}, nearness);
}

}  // namespace

BitmapData drawPortrait(const Portrait& portrait) {
  const DefaultFloatMode floatMode;
  ModelFile model = readModelFile(portrait.model, portrait.limits);
  if (model.triangles.empty()) throw FileError(portrait.model, "the model has no triangles");
  centre(model);
  scaleVertexColours(model);
  const std::vector<Material> materials = materialsFor(model, portrait);
  const CanvasState view = viewOf(portrait);
  const Position toLight = inModelSpace({-0.48, 0.36, 0.8}, view.matrix);
  std::vector<LitTriangle> triangles;
  triangles.reserve(model.triangles.size());
  for (const ModelFile::Triangle& triangle : model.triangles)
    triangles.push_back(litTriangle(model, triangle, materials[triangle.material], toLight));

  Context3D context(Profile::standard, {.engine = portrait.engine});
  context.setEnableErrorChecking(true);
  context.setIgnoreResourceLimits(true);
  context.configureBackBuffer(portrait.width, portrait.height, 4);
  context.clear(0.1F, 0.11F, 0.14F);
  LitPainter painter(context, product(perspective(view, portrait.width, portrait.height), view.matrix));
  painter.drawSolid(triangles);
  keepTranslucentFarthestFirst(triangles, inModelSpace({0, 0, 1}, view.matrix));
  painter.drawTranslucent(triangles);
  context.present();
  return context.frontBuffer();
}

}  // namespace s3dref::canvas3d
