#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <memory>
#include <typeinfo>

#include "agal_vm/program.h"
#include "agal_vm/usage.h"
#include "rasterizer/texels.h"

// What draws refer to. A resource is an unchanging description, which any thread may read; its contents
// belong to the one engine that it is used with, and change only through that engine's calls.
namespace s3dref::raster {

// Each engine derives its own kind, and attaches it on first use. It is destroyed with the resource, on
// whichever thread lets go last, and possibly after the engine.
struct Contents {
  virtual ~Contents() = default;
};

// Throws std::bad_cast if another kind of engine has used the resource.
template <class Kind, class Resource>
Kind& contentsOf(const Resource& resource) {
  if (!resource.contents) resource.contents = std::make_unique<Kind>(resource);
  Contents& contents = *resource.contents;
  if (typeid(contents) != typeid(Kind)) throw std::bad_cast();  // far quicker than dynamic_cast
  return static_cast<Kind&>(contents);
}

// Vertices, as 32-bit words, or indices, as 16-bit ones. Zero until written.
struct Buffer {
  std::size_t byteCount = 0;
  mutable std::unique_ptr<Contents> contents = nullptr;
};

// Also the back buffer, which is a bgra8 texture of one level. Zero until written.
struct Texture {
  TexelFormat format = TexelFormat::bgra8;  // a 16-bit one widens to bgra8 when it is rendered into
  int width = 0;
  int height = 0;
  int levelCount = 1;         // above 1, both sides are powers of two and the chain ends at 1x1
  int faceCount = 1;          // 6 for a cube, in the order +X, -X, +Y, -Y, +Z, -Z
  bool isBackBuffer = false;  // no engine treats it differently
  mutable std::unique_ptr<Contents> contents = nullptr;

  int levelWidth(int level) const { return std::max(1, width >> level); }
  int levelHeight(int level) const { return std::max(1, height >> level); }
};

constexpr int fullChainLength(int width, int height) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(width, height))));
}

// A pair that has passed validation.
struct Program {
  Program(agal::Program vertexProgram, agal::Program fragmentProgram)
      : vertex(std::move(vertexProgram)),
        fragment(std::move(fragmentProgram)),
        vertexUsage(agal::usageOf(vertex)),
        fragmentUsage(agal::usageOf(fragment)) {}

  agal::Program vertex;
  agal::Program fragment;
  agal::Usage vertexUsage;
  agal::Usage fragmentUsage;
  mutable std::unique_ptr<Contents> contents;
};

using BufferPtr = std::shared_ptr<const Buffer>;
using TexturePtr = std::shared_ptr<const Texture>;
using ProgramPtr = std::shared_ptr<const Program>;

}  // namespace s3dref::raster
