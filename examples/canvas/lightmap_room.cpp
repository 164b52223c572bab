// A room in two passes: its tiles, and then, wherever the depth is equal, times the light that falls on them.

#include <s3dref/png.h>

#include <algorithm>
#include <array>
#include <vector>

#include "examples.h"

using namespace s3dref;

namespace {

// In 64ths of a metre. Integers give the same lightmaps whatever the compiler's flags.
using Place = std::array<int, 3>;

struct Wall {
  Place corner;
  Place across;
  Place down;

  // Both run from 0 to 64.
  Place at(int s, int t) const {
    Place place = corner;
    for (int axis = 0; axis < 3; ++axis) place[axis] += (across[axis] * s + down[axis] * t) / 64;
    return place;
  }
};

struct Lamp {
  Place place;
  std::array<int, 3> colour;
};

const Wall kWalls[] = {
    {{-192, 128, -192}, {384, 0, 0}, {0, -256, 0}}, {{-192, 128, 192}, {0, 0, -384}, {0, -256, 0}},
    {{192, 128, -192}, {0, 0, 384}, {0, -256, 0}},  {{192, 128, 192}, {-384, 0, 0}, {0, -256, 0}},
    {{-192, -128, -192}, {384, 0, 0}, {0, 0, 384}}, {{-192, 128, 192}, {384, 0, 0}, {0, 0, -384}},
};
const Lamp kLamps[] = {{{-130, 50, -130}, {520, 400, 240}}, {{140, -70, -110}, {160, 280, 520}}};

BitmapData lightmapOf(const Wall& wall) {
  constexpr int kReachSquared = 70 * 70;
  BitmapData map(32, 32, 0xFF000000);
  for (int texel = 0; texel < 32 * 32; ++texel) {
    const Place place = wall.at(texel % 32 * 2 + 1, texel / 32 * 2 + 1);
    for (int channel = 0; channel < 3; ++channel) {
      int light = 12;
      for (const Lamp& lamp : kLamps) {
        const auto apart = [&](int axis) { return place[axis] - lamp.place[axis]; };
        const int distanceSquared = apart(0) * apart(0) + apart(1) * apart(1) + apart(2) * apart(2);
        light += lamp.colour[channel] * kReachSquared / (kReachSquared + distanceSquared);
      }
      map.pixels[texel] |= std::min(light, 255) << (16 - 8 * channel);
    }
  }
  return map;
}

void drawWall(Canvas3D& canvas, const Wall& wall, float repeats) {
  const auto corner = [&](int s, int t) {
    const Place place = wall.at(64 * s, 64 * t);
    return ModelVertex{place[0] / 64.0F, place[1] / 64.0F, place[2] / 64.0F, s * repeats, t * repeats};
  };
  canvas.drawTriangle(corner(0, 0), corner(1, 0), corner(0, 1));
  canvas.drawTriangle(corner(0, 1), corner(1, 0), corner(1, 1));
}

}  // namespace

void drawLightmapRoom(Canvas3D& canvas, const std::filesystem::path& examples, int frame) {
  canvas.save();
  canvas.fov = 65;
  canvas.rotateY(2.0F * frame - 8);
  canvas.translate(-0.5F, 0, -2.5F);
  canvas.beginScene();

  canvas.texture = canvas.createTexture(loadPng(examples / "assets/tile.png"));
  for (const Wall& wall : kWalls) drawWall(canvas, wall, 3);

  canvas.ztest = CompareMode::equal;
  canvas.blend = Blend::multiply;
  canvas.wrap = WrapMode::clamp;
  for (const Wall& wall : kWalls) {
    canvas.texture = canvas.createTexture(lightmapOf(wall));
    drawWall(canvas, wall, 1);
  }
  canvas.endScene();
  canvas.restore();
}
