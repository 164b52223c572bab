#pragma once

#include "rasterizer/reference/observer.h"

namespace s3dref::raster::reference {

// The specification in code: one triangle at a time, through the stages of stages.h.
class ReferenceEngine final : public Engine {
 public:
  explicit ReferenceEngine(Observer* observer = nullptr) : observer_(observer) {}

  void write(const BufferPtr& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes) override;
  void write(const TexturePtr& texture, int face, int level, Texels texels) override;
  void clear(const Target& target, const Clear& values) override;
  void draw(const Target& target, Draw call) override;
  void finish() override {}
  void present(const Target& target) override;
  Texels read(const TexturePtr& texture, int face, int level) override;
  std::vector<std::uint32_t> readDepthStencil(const Target& target) override;

 private:
  Observer* observer_;
};

}  // namespace s3dref::raster::reference
