#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "rasterizer/draw.h"
#include "s3dref/engine_options.h"

namespace s3dref::raster {

// Carries out validated commands, with the result of doing so one after the other. It may put the work
// off until a call needs it. Calls may come from any thread, one at a time.
class Engine {
 public:
  virtual ~Engine() = default;

  // Hints that move compilation and allocation out of the first frame.
  virtual void prepare(const ProgramPtr& /*program*/) {}
  virtual void reserve(const Target& /*target*/) {}

  virtual void write(const BufferPtr& buffer, std::size_t byteOffset,
                     std::span<const std::uint8_t> bytes) = 0;
  // `texels` has the level's size and the texture's format.
  virtual void write(const TexturePtr& texture, int face, int level, Texels texels) = 0;

  // Both leave the samples resolved into level 0, and the face's other levels rebuilt from it.
  virtual void clear(const Target& target, const Clear& values) = 0;
  virtual void draw(const Target& target, Draw call) = 0;

  // Completes all work.
  virtual void finish() = 0;
  // Completes all work, and forgets the target's samples, depth and stencil, as if they were never used.
  virtual void present(const Target& target) = 0;

  virtual Texels read(const TexturePtr& texture, int face, int level) = 0;
  // depth << 8 | stencil, row by row from the top, with a pixel's samples side by side.
  virtual std::vector<std::uint32_t> readDepthStencil(const Target& target) = 0;
};

// Throws std::invalid_argument for an instruction set that is not available.
std::unique_ptr<Engine> makeEngine(const EngineOptions& options);

}  // namespace s3dref::raster
