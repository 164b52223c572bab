#include "tests/legal_gpu/gpu/sampling.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace s3dref::test::legal {
namespace {

using Pair = std::array<double, 2>;

// The directions of each face's s, t and major axis (Vulkan, "Cube Map Face Selection").
constexpr std::array<std::array<Vector, 3>, 6> kFaceAxes = {{{{{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}},
                                                             {{{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}},
                                                             {{{1, 0, 0}, {0, 0, 1}, {0, 1, 0}}},
                                                             {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}},
                                                             {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}}},
                                                             {{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}}}};

double along(int face, int axis, const Vector& v) {
  const Vector& direction = kFaceAxes[face][axis];
  return direction[0] * v[0] + direction[1] * v[1] + direction[2] * v[2];
}

int faceOf(const Vector& v) {
  int face = 0;
  for (int other = 1; other < 6; ++other) face = along(other, 2, v) >= along(face, 2, v) ? other : face;
  return face;
}

Pair placeOn(int face, const Vector& v) {
  const double major = along(face, 2, v);
  return {(along(face, 0, v) / major + 1) / 2, (along(face, 1, v) / major + 1) / 2};
}

double lengthOf(Length estimate, const Pair& step) {
  const double large = std::max(std::abs(step[0]), std::abs(step[1]));
  const double small = std::min(std::abs(step[0]), std::abs(step[1]));
  switch (estimate) {
    case Length::largest: return large;
    case Length::largestAndThird: return large + small / 3;
    case Length::sum: return large + small;
    case Length::sumTimesRootTwo: return (large + small) * std::numbers::sqrt2;
    case Length::euclidean:
    case Length::ellipse: break;
  }
  return std::sqrt(large * large + small * small);
}

// The sum of the two largest components of the way between two directions' points on a cube of side 1.
double stepOnCube(const Vector& from, const Vector& to) {
  std::array<double, 3> way{};
  for (int c = 0; c < 3; ++c)
    way[c] = std::abs(to[c] / along(faceOf(to), 2, to) - from[c] / along(faceOf(from), 2, from)) / 2;
  return way[0] + way[1] + way[2] - std::ranges::min(way);
}

// The greater singular value of the two steps.
double ellipseAxisOf(const Pair& a, const Pair& b) {
  return (std::hypot(a[0] + b[1], a[1] - b[0]) + std::hypot(a[0] - b[1], a[1] + b[0])) / 2;
}

class Reader {
 public:
  Reader(const Liberties& gpu, const raster::SamplerBinding& binding)
      : gpu_(gpu),
        binding_(binding),
        image_(imageOf(binding.texture)),
        cube_(image_.shape().faceCount == 6) {}

  Vector read(const Request& request) const {
    const int face = cube_ ? faceOf(request.coordinates) : 0;
    const Pair centre =
        cube_ ? placeOn(face, request.coordinates) : Pair{request.coordinates[0], request.coordinates[1]};
    if (!request.hasSteps) return mixLevels(face, centre, 1, request.bias);
    if (cube_ && gpu_.stepsAroundCubeEdges) {
      const auto& [first, beside, below] = request.corner;
      const double step = std::max(stepOnCube(first, beside), stepOnCube(first, below));
      return mixLevels(face, centre, step * image_.shape().width, request.bias);
    }

    const Pair across = inTexels(request.across, request.lodDirection);
    const Pair down = inTexels(request.down, request.lodDirection);
    const double first = lengthOf(gpu_.length, across);
    const double second = lengthOf(gpu_.length, down);
    const double major =
        gpu_.length == Length::ellipse ? ellipseAxisOf(across, down) : std::max(first, second);
    const int halvings = static_cast<int>(binding_.state.filter) - static_cast<int>(TextureFilter::linear);
    if (halvings <= 0 || gpu_.ignoresAnisotropy || cube_ || !(major > 0 && major < HUGE_VAL))
      return mixLevels(face, centre, major, request.bias);

    const double byArea = std::abs(across[0] * down[1] - across[1] * down[0]) / major;
    double minor = std::max(gpu_.isDirect3D ? byArea : std::min(first, second), major / (1 << halvings));
    if (gpu_.isDirect3D && gpu_.raisesMinorAxis) minor = std::max(minor, 1.0);
    const int taps = std::max(1, static_cast<int>(std::ceil(major / std::max(minor, 1.0))));
    const Vector& axis = first > second ? request.across : request.down;
    Vector mean{};
    for (int tap = 0; tap < taps; ++tap) {
      const double offset = (tap + 0.5) / taps - 0.5;
      const Vector colour =
          mixLevels(face, {centre[0] + offset * axis[0], centre[1] + offset * axis[1]}, minor, request.bias);
      for (int c = 0; c < 4; ++c) mean[c] += colour[c] / taps;
    }
    return mean;
  }

 private:
  Pair inTexels(const Vector& step, const Vector& direction) const {
    const raster::Texture& shape = image_.shape();
    if (!cube_) return {step[0] * shape.width, step[1] * shape.height};
    const int face = faceOf(direction);
    const double major = along(face, 2, direction);
    const auto change = [&](int axis) {
      return (major * along(face, axis, step) - along(face, axis, direction) * along(face, 2, step)) /
             (2 * major * major) * shape.width;
    };
    return {change(0), change(1)};
  }

  Vector mixLevels(int face, const Pair& place, double length, double bias) const {
    const int finest = binding_.finestLevel;
    if (binding_.state.mipFilter == MipFilter::mipnone) return filter(face, finest, place);
    double lod = snapped(std::log2(length) + std::clamp(bias, -gpu_.largestBias, gpu_.largestBias),
                         gpu_.lodSteps, gpu_.lodLean);
    lod = lod > finest ? std::min<double>(lod, image_.shape().levelCount - 1) : finest;
    if (binding_.state.mipFilter == MipFilter::mipnearest)
      lod = gpu_.isDirect3D ? std::floor(lod + 0.5) : std::ceil(lod - 0.5);
    const int level = static_cast<int>(lod);
    return mix(lod - level, [&](int next) { return filter(face, level + next, place); });
  }

  Vector filter(int face, int level, const Pair& place) const {
    const bool nearest = binding_.state.filter == TextureFilter::nearest;
    std::array<int, 2> first{};
    Pair weight{};
    for (int axis = 0; axis < 2; ++axis) {
      double reduced = repeats(axis) ? place[axis] - std::floor(place[axis])
                                     : std::clamp(place[axis], -10.0, 10.0);  // 7.18.6
      if (std::isnan(reduced)) reduced = 0;
      if (nearest && gpu_.cutsNearestCoordinates) reduced = snapped(reduced, 0x1p16, -0.5);
      const double position = gpu_.converted(reduced * sideOf(level, axis) - (nearest ? 0 : 0.5),
                                             gpu_.subTexelSteps, gpu_.texelLean, -gpu_.texelLean);
      first[axis] = static_cast<int>(std::floor(position));
      weight[axis] = nearest ? 0 : position - first[axis];
    }
    const bool spills = cube_ && !nearest && !gpu_.cubesHaveSeams;
    return mix(weight[1], [&](int y) {
      return mix(weight[0], [&](int x) {
        return spills ? texelOfCube(face, level, first[0] + x, first[1] + y)
                      : texel(face, level, first[0] + x, first[1] + y);
      });
    });
  }

  template <class At>
  Vector mix(double weight, const At& at) const {
    Vector colour = at(0);
    if (weight == 0) return colour;
    const Vector next = at(1);
    for (int c = 0; c < 4; ++c) {
      const auto [least, most] = std::minmax(colour[c], next[c]);
      double value = colour[c] + (next[c] - colour[c]) * weight;
      if (gpu_.roundsMixes) {
        value = image_.shape().format == raster::TexelFormat::rgbaHalf
                    ? kHalf.round(value, Rounding::nearest)
                    : snapped(value, 255, gpu_.isErratic ? -0.498 * (gpu_.signFor(c) > 0) : gpu_.mixLean);
      }
      colour[c] = std::min(std::max(value, least), most);  // 7.18.16.3
    }
    return colour;
  }

  // 7.18.12
  Vector texelOfCube(int face, int level, int x, int y) const {
    const int side = sideOf(level, 0);
    const int column = std::clamp(x, 0, side - 1);
    const int row = std::clamp(y, 0, side - 1);
    if (column == x && row == y) return texel(face, level, x, y);
    Vector v{};
    if (column != x && row != y) {
      for (const Vector& colour : {texel(face, level, column, row), texelOfCube(face, level, x, row),
                                   texelOfCube(face, level, column, y)}) {
        for (int c = 0; c < 4; ++c) v[c] += colour[c] / 3;
      }
      return v;
    }
    const auto& [s, t, major] = kFaceAxes[face];
    for (int c = 0; c < 3; ++c)
      v[c] = s[c] * ((2.0 * x + 1) / side - 1) + t[c] * ((2.0 * y + 1) / side - 1) + major[c];
    const Pair place = placeOn(faceOf(v), v);
    return texel(faceOf(v), level, static_cast<int>(place[0] * side), static_cast<int>(place[1] * side));
  }

  Vector texel(int face, int level, int x, int y) const {
    const auto wrapped = [&](int axis, int index) {
      const int side = sideOf(level, axis);
      return repeats(axis) ? (index + side) % side : std::clamp(index, 0, side - 1);
    };
    const Colour colour = image_.texel(face, level, wrapped(0, x), wrapped(1, y));
    return {colour[0], colour[1], colour[2], colour[3]};
  }

  int sideOf(int level, int axis) const {
    return axis == 0 ? image_.shape().levelWidth(level) : image_.shape().levelHeight(level);
  }
  bool repeats(int axis) const {
    const WrapMode wrap = binding_.state.wrap;
    return wrap == WrapMode::repeat ||
           wrap == (axis == 0 ? WrapMode::repeat_u_clamp_v : WrapMode::clamp_u_repeat_v);
  }

  const Liberties& gpu_;
  const raster::SamplerBinding& binding_;
  const Image& image_;
  bool cube_;
};

}  // namespace

Vector sampleTexture(const Liberties& gpu, const raster::SamplerBinding& binding, const Request& request) {
  return Reader(gpu, binding).read(request);
}

}  // namespace s3dref::test::legal
