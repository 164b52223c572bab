#pragma once

#include "rasterizer/engine.h"
#include "rasterizer/fast/pass.h"
#include "rasterizer/fast/thread_pool.h"

namespace s3dref::raster::fast {

// Collects clears and draws into a pass, and runs that when the target changes or a result is needed.
class FastEngine final : public Engine {
 public:
  explicit FastEngine(const EngineOptions& options);

  void prepare(const ProgramPtr& program) override;
  void reserve(const Target& target) override;
  void write(const BufferPtr& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes) override;
  void write(const TexturePtr& texture, int face, int level, Texels texels) override;
  void clear(const Target& target, const Clear& values) override;
  void draw(const Target& target, Draw call) override;
  void finish() override;
  void present(const Target& target) override;
  Texels read(const TexturePtr& texture, int face, int level) override;
  std::vector<std::uint32_t> readDepthStencil(const Target& target) override;

 private:
  void selectTarget(const Target& target);
  void enqueue(PreparedDraw prepared);
  void holdBytes(std::size_t bytes);
  void finishIfUsing(const TexturePtr& texture);
  void runPass(bool keepSamples);
  void bindSurfaces(Pass& pass);
  std::span<Slice> sliceGeometry(const Pass& pass);
  Worker& worker(int thread);

  WorkerMaker makeWorker_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::vector<Slice> slices_;
  ThreadPool pool_;

  Pass pass_;
  std::uint64_t passNumber_ = 1;
  std::size_t passBytes_ = 0;
};

}  // namespace s3dref::raster::fast
