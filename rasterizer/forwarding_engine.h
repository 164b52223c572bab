#pragma once

#include <memory>
#include <utility>

#include "rasterizer/engine.h"

namespace s3dref::raster {

// Passes each call on. A wrapper overrides those that it watches or alters.
class ForwardingEngine : public Engine {
 public:
  explicit ForwardingEngine(std::shared_ptr<Engine> inner) : inner_(std::move(inner)) {}

  void prepare(const ProgramPtr& program) override { inner_->prepare(program); }
  void reserve(const Target& target) override { inner_->reserve(target); }
  void write(const BufferPtr& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes) override {
    inner_->write(buffer, byteOffset, bytes);
  }
  void write(const TexturePtr& texture, int face, int level, Texels texels) override {
    inner_->write(texture, face, level, std::move(texels));
  }
  void clear(const Target& target, const Clear& values) override { inner_->clear(target, values); }
  void draw(const Target& target, Draw call) override { inner_->draw(target, std::move(call)); }
  void finish() override { inner_->finish(); }
  void present(const Target& target) override { inner_->present(target); }
  Texels read(const TexturePtr& texture, int face, int level) override {
    return inner_->read(texture, face, level);
  }
  std::vector<std::uint32_t> readDepthStencil(const Target& target) override {
    return inner_->readDepthStencil(target);
  }

 private:
  std::shared_ptr<Engine> inner_;
};

}  // namespace s3dref::raster
