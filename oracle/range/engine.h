#pragma once

#include <optional>

#include "oracle/range/painter.h"
#include "oracle/range/reference_twin.h"
#include "rasterizer/engine.h"
#include "rasterizer/fast/thread_pool.h"

namespace s3dref::oracle::range {

// An engine whose every value is the range that a conformant GPU could have in its place.
class RangeEngine : public raster::Engine {
 public:
  // What `read` gives. The last two put a number from a pixel's note into its red, green and blue: the last
  // draw's, or the doubted draw's times kDoubtCount plus the doubt.
  enum class View : std::uint8_t { low, high, reference, lastDraw, doubt };

  // A call that takes the targets past `maxMemory` bytes throws std::length_error.
  RangeEngine(const GpuModel& gpu, int threads, std::uint64_t maxMemory)
      : RangeEngine(gpu, allowancesOf(gpu), threads, maxMemory) {}
  RangeEngine(GpuModel gpu, const Allowances& allowed, int threads, std::uint64_t maxMemory);

  void setView(View view) { view_ = view; }
  void setDrawNumber(std::uint32_t number) { drawNumber_ = number; }

  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override;
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override;
  void clear(const raster::Target& target, const raster::Clear& values) override;
  void draw(const raster::Target& target, raster::Draw call) override;
  void finish() override;
  void present(const raster::Target& target) override;
  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override;
  std::vector<std::uint32_t> readDepthStencil(const raster::Target& /*target*/) override { return {}; }

 private:
  Canvas& canvasFor(raster::Target target);
  void closeCanvas();
  void closeCanvasOf(const raster::TexturePtr& texture);
  void drawInstance(const Stroke& stroke, const Screen& screen, const VertexShader& vertexShader,
                    int instance);
  void paintBands(const Stroke& stroke, const std::function<void(Painter&, int top, int bottom)>& paint);

  GpuModel gpu_;
  Allowances allowed_;
  std::shared_ptr<MemoryBudget> budget_;
  raster::fast::ThreadPool pool_;
  View view_ = View::low;
  std::uint32_t drawNumber_ = 0;
  ReferenceTwin reference_;
  std::optional<Canvas> canvas_;
  bool isResolved_ = true;
};

}  // namespace s3dref::oracle::range
