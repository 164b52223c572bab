#include "conform/random/random_mesh.h"

#include <array>
#include <cmath>

namespace s3dref::conform {
namespace {

// Places vertices in pixels, and takes them to clip space.
class MeshMaker {
 public:
  MeshMaker(Dice& dice, int width, int height)
      : dice_(dice), width_(static_cast<float>(width)), height_(static_cast<float>(height)) {
    mesh_.perspective = dice.chance(45);
    lattice_ = dice.oneOf({0.0F, 0.0F, 0.0F, 1.0F, 2.0F, 16.0F, 512.0F});
    flatDepth_ = dice.chance(35) ? dice.oneOf({0.0F, 0.25F, 0.5F, 0.5F, 0.75F, 1.0F}) : -1;
    textureScale_ = dice.oneOf({1.0F, 1.0F, 1.0F, 0.25F, 3.0F, 8.0F, -2.0F, 40.0F});
  }

  RandomMesh make() {
    if (!dice_.hazards()) return makeTame();
    switch (dice_.below(10)) {
      case 0: addRectangle(0, 0, width_, height_); break;
      case 1:
      case 2: addSprites(dice_.between(2, 14)); break;
      case 3:
      case 4: addFoldedGrid(); break;
      case 5: addScattered(200, dice_.oneOf({0.7F, 2.0F, 5.0F})); break;
      case 6: addSlivers(); break;
      case 7: addClipped(); break;
      default: addScattered(dice_.between(2, 10), (width_ + height_) / 4); break;
    }
    if (dice_.chance(12)) spoil();
    return mesh_;
  }

 private:
  using Point = std::array<float, 2>;

  // Few edges, gentle slopes, and no two surfaces at one depth.
  RandomMesh makeTame() {
    lattice_ = dice_.oneOf({0.0F, 0.0F, 1.0F});
    flatDepth_ = -1;
    textureScale_ = dice_.oneOf({1.0F, 1.0F, 1.0F, 0.3F, 2.0F, -1.5F}) * dice_.real(0.8F, 1.2F);
    switch (dice_.below(6)) {
      case 0: addRectangle(-4, -4, width_ + 4, height_ + 4); break;
      case 1: addSprites(dice_.between(2, 5)); break;
      case 2: addGrid(dice_.between(2, 4), 2, 0.2F); break;
      default:
        for (int count = dice_.between(1, 4); count > 0; --count) addPlumpTriangle();
        break;
    }
    // Some reach through the near or the far plane.
    if (dice_.chance(15)) {
      agal::Vec4& position = mesh_.vertices.front().position;
      position[2] = dice_.oneOf({-0.3F, 1.3F}) * position[3];
    }
    return mesh_;
  }

  void addPlumpTriangle() {
    const Point centre = anywhere();
    const float reach = (width_ + height_) * dice_.real(0.15F, 0.5F);
    std::array<Point, 3> corners{near({centre[0] - reach, centre[1] + reach / 2}, reach / 3),
                                 near({centre[0], centre[1] - reach}, reach / 3),
                                 near({centre[0] + reach, centre[1] + reach / 2}, reach / 3)};
    if (dice_.chance(50)) std::swap(corners[0], corners[2]);
    addTriangle(corners);
  }

  // On a lattice, edges pass exactly through samples and vertices fall on rounding ties.
  float snapped(float value) const { return lattice_ == 0 ? value : std::floor(value * lattice_) / lattice_; }
  Point anywhere() { return {dice_.real(0, width_), dice_.real(0, height_)}; }
  Point near(Point centre, float reach) {
    return {centre[0] + dice_.real(-reach, reach), centre[1] + dice_.real(-reach, reach)};
  }

  int addVertex(Point pixel, Point texture) {
    const bool tame = !dice_.hazards();
    const float w = mesh_.perspective ? dice_.real(tame ? 1.5F : 0.5F, 3) : 1;
    const float margin = tame ? 0.1F : 0;
    const float z = flatDepth_ >= 0 ? flatDepth_ : dice_.real(margin, 1 - margin);
    if (tame) texture = near(texture, 0.05F);  // or samples fall on the borders of texels
    const float x = 2 * snapped(pixel[0]) / width_ - 1;
    const float y = 1 - 2 * snapped(pixel[1]) / height_;
    mesh_.vertices.push_back({{x * w, y * w, z * w, w},
                              {texture[0] * textureScale_, texture[1] * textureScale_, dice_.real(-1, 1),
                               dice_.real(0.2F, 1.1F)}});
    return static_cast<int>(mesh_.vertices.size()) - 1;
  }

  void addIndices(std::initializer_list<int> indices) {
    for (const int index : indices) mesh_.indices.push_back(static_cast<std::uint16_t>(index));
  }

  void addTriangle(const std::array<Point, 3>& corners) {
    for (const Point& corner : corners) addIndices({addVertex(corner, near({0.25F, 0.25F}, 1))});
  }

  void addRectangle(float left, float top, float right, float bottom) {
    const int first = addVertex({left, top}, {0, 0});
    addVertex({right, top}, {1, 0});
    addVertex({right, bottom}, {1, 1});
    addVertex({left, bottom}, {0, 1});
    addIndices({first, first + 1, first + 2, first, first + 2, first + 3});
  }

  void addSprites(int count) {
    for (; count > 0; --count) {
      const Point centre = anywhere();
      float half = dice_.chance(50) ? dice_.oneOf({4.0F, 8.0F, 16.0F, 32.0F}) : dice_.real(-20, 20);
      if (!dice_.hazards()) half += std::copysign(12.0F, half);
      addRectangle(centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half);
    }
  }

  // Shared vertices and edges, with some cells folded over their neighbours.
  void addFoldedGrid() {
    const int columns = dice_.between(2, dice_.chance(20) ? 40 : 12);
    const int rows = dice_.between(2, dice_.chance(20) ? 30 : 10);
    addGrid(columns, rows, dice_.oneOf({0.0F, 0.3F, 1.0F}));
  }

  void addGrid(int columns, int rows, float jitterInCells) {
    const float jitter = jitterInCells * width_ / static_cast<float>(columns);
    for (int row = 0; row <= rows; ++row) {
      for (int column = 0; column <= columns; ++column) {
        const float u = static_cast<float>(column) / static_cast<float>(columns);
        const float v = static_cast<float>(row) / static_cast<float>(rows);
        const int last = addVertex(near({u * width_, v * height_}, jitter), {u - 0.25F, v - 0.25F});
        const int above = last - columns - 1;
        if (row > 0 && column > 0) addIndices({above - 1, above, last, above - 1, last, last - 1});
      }
    }
  }

  void addScattered(int count, float reach) {
    for (int i = 0; i < count; ++i) {
      const Point centre = anywhere();
      addTriangle({near(centre, reach), near(centre, reach), near(centre, reach)});
    }
  }

  // Long and thin, down to no area at all.
  void addSlivers() {
    for (int count = dice_.between(8, 40); count > 0; --count) {
      const Point end = anywhere();
      addTriangle({anywhere(), end, near(end, dice_.oneOf({0.0F, 0.01F, 0.5F, 3.0F, 8.0F}))});
    }
    addIndices({0, 0, 0, 1, 2, 1});
  }

  // Far outside the viewport, through the near and far planes, and behind the eye.
  void addClipped() {
    mesh_.perspective = true;
    for (int count = dice_.between(2, 6); count > 0; --count) {
      const float reach = dice_.chance(40) ? dice_.oneOf({2e4F, 1e5F, 1e7F, 1e12F}) : 600;
      const Point first = anywhere();
      addTriangle({first, near(first, reach), near(first, dice_.chance(50) ? reach : width_)});
    }
    for (RandomMesh::Vertex& vertex : mesh_.vertices) {
      if (dice_.chance(35)) vertex.position[2] = dice_.real(-1, 2) * vertex.position[3];
      if (dice_.chance(15)) vertex.position[3] *= dice_.oneOf({-1.0F, -0.1F, 0.0F, 1e-3F});
    }
  }

  void spoil() {
    for (int count = dice_.between(1, 3); count > 0; --count) {
      RandomMesh::Vertex& vertex = mesh_.vertices[dice_.below(mesh_.vertices.size())];
      agal::Vec4& values = dice_.chance(50) ? vertex.position : vertex.coordinates;
      const int component = dice_.below(4);
      values[component] = dice_.extreme();
    }
  }

  Dice& dice_;
  float width_;
  float height_;
  float lattice_;    // points to a pixel, or 0 for none
  float flatDepth_;  // or negative, for a depth at each vertex
  float textureScale_;
  RandomMesh mesh_;
};

}  // namespace

RandomMesh randomMesh(Dice& dice, int width, int height) { return MeshMaker(dice, width, height).make(); }

}  // namespace s3dref::conform
