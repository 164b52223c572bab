#pragma once

#include "tests/legal_gpu/gpu/image.h"

namespace s3dref::test::legal {

// A target's samples, for the length of one call. They are numbered pixel by pixel, from the top left.
class Output {
 public:
  Output(const Liberties& gpu, const raster::Target& target);

  void clear(const raster::Clear& values);
  // Tests, blends and stores.
  void merge(const raster::Draw& draw, std::size_t sample, bool front, double depth,
             std::span<const Vector> colours);

 private:
  double storedDepth(double depth) const;
  Colour blended(const raster::BlendState& state, Vector source, const Colour& stored) const;

  const Liberties& gpu_;
  const Image& first_;
  std::vector<std::vector<Colour>*> slots_;  // null where a later one has the same face
  std::vector<DepthStencil>* tests_ = nullptr;
};

}  // namespace s3dref::test::legal
