#include "canvas3d/portrait.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "agal_vm/float_mode.h"
#include "s3dref/canvas3d.h"
#include "s3dref/png.h"
#include "scene/files.h"

// These numbers decide pixels, so their sums are written out and not left to Eigen.
namespace s3dref::canvas3d {
namespace {

using Position = std::array<double, 3>;
using Face = std::array<ModelVertex, 3>;

double dotProduct(const Position& a, const Position& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }

Position offsetOf(const ModelVertex& vertex, const Position& origin = {}) {
  return {vertex.x - origin[0], vertex.y - origin[1], vertex.z - origin[2]};
}

// Moved and scaled to fill the unit sphere.
std::vector<Face> centredFaces(const Model3D& model) {
  std::vector<Face> faces;
  for (const auto& [a, b, c] : model.triangles()) {
    faces.push_back({model.vertices()[a], model.vertices()[b], model.vertices()[c]});
  }
  const auto forEachCorner = [&](auto visit) {
    for (Face& face : faces) std::for_each(face.begin(), face.end(), visit);
  };
  Position centre{};
  for (int axis = 0; axis < 3; ++axis) {
    double low = std::numeric_limits<double>::max();
    double high = -low;
    forEachCorner([&](const ModelVertex& corner) {
      low = std::min(low, offsetOf(corner)[axis]);
      high = std::max(high, offsetOf(corner)[axis]);
    });
    centre[axis] = (low + high) / 2;
  }
  double radiusSquared = std::numeric_limits<double>::min();
  forEachCorner([&](const ModelVertex& corner) {
    radiusSquared = std::max(radiusSquared, dotProduct(offsetOf(corner, centre), offsetOf(corner, centre)));
  });
  const double radius = std::sqrt(radiusSquared);
  forEachCorner([&](ModelVertex& corner) {
    const Position offset = offsetOf(corner, centre);
    corner = {static_cast<float>(offset[0] / radius), static_cast<float>(offset[1] / radius),
              static_cast<float>(offset[2] / radius), corner.s, corner.t};
  });
  return faces;
}

// From 0 to 1, for either side of the face.
float brightnessOf(const Face& face, const Position& toLight) {
  const Position u = offsetOf(face[1], offsetOf(face[0]));
  const Position v = offsetOf(face[2], offsetOf(face[0]));
  const Position normal{u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
  const double length = std::sqrt(dotProduct(normal, normal));
  return length > 0 ? static_cast<float>(std::abs(dotProduct(normal, toLight)) / length) : 0;
}

Model3D modelOfFaces(const std::vector<Face>& faces) {
  Model3D model;
  for (const Face& face : faces) {
    int last = 0;
    for (const ModelVertex& corner : face)
      last = model.addVertex(corner.x, corner.y, corner.z, corner.s, corner.t);
    model.addTriangle(last - 2, last - 1, last);
  }
  return model;
}

// The canvas has no lights, so each face takes its grey from a ramp.
void drawLit(Canvas3D& canvas, std::vector<Face> faces) {
  Position toLight{};
  for (int axis = 0; axis < 3; ++axis) {
    toLight[axis] = dotProduct({-0.48, 0.36, 0.8},
                               {canvas.matrix(0, axis), canvas.matrix(1, axis), canvas.matrix(2, axis)});
  }
  for (Face& face : faces) face[0].s = face[1].s = face[2].s = brightnessOf(face, toLight);
  for (Face& face : faces) face[0].t = face[1].t = face[2].t = 0;
  BitmapData ramp(256, 1);
  for (int x = 0; x < ramp.width; ++x) ramp.at(x, 0) = 0xFF000000 | 0x010101 * (80 + x * 175 / 255);
  canvas.save();
  canvas.texture = canvas.createTexture(ramp);
  canvas.wrap = WrapMode::clamp;
  canvas.draw3DModel(modelOfFaces(faces));
  canvas.restore();
}

Texture loadTexture(Canvas3D& canvas, const std::filesystem::path& file) try {
  return canvas.createTexture(loadPng(file));
} catch (const Stage3DError& error) {
  throw scene::FileError(file, error.what());
}

}  // namespace

BitmapData drawPortrait(const Portrait& portrait) {
  const DefaultFloatMode floatMode;
  const std::vector<Face> faces = centredFaces(Model3D::load(portrait.model));
  if (faces.empty()) throw scene::FileError(portrait.model, "the model has no triangles");

  Canvas3D canvas(portrait.width, portrait.height, 4,
                  Context3D(Profile::standard, {.engine = portrait.engine}));
  if (!portrait.texture.empty()) canvas.texture = loadTexture(canvas, portrait.texture);
  // From 4 away, the unit sphere spans 29 degrees.
  const float distance =
      4 * std::max(1.0F, static_cast<float>(portrait.height) / static_cast<float>(portrait.width));
  canvas.fov = 30;
  canvas.nearPlane = distance - 2;
  canvas.farPlane = distance + 2;
  canvas.background = {0.1F, 0.11F, 0.14F};
  canvas.translate(0, 0, -distance);
  canvas.rotateX(static_cast<float>(portrait.pitch));
  canvas.rotateY(static_cast<float>(portrait.yaw));

  canvas.beginScene();
  drawLit(canvas, faces);
  if (canvas.texture) {
    canvas.ztest = CompareMode::equal;
    canvas.blend = Blend::multiply;
    canvas.draw3DModel(modelOfFaces(faces));
  }
  canvas.endScene();
  return canvas.image();
}

}  // namespace s3dref::canvas3d
