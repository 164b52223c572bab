#pragma once

#include <optional>

#include "oracle/range/pass.h"
#include "oracle/range/reference_twin.h"
#include "rasterizer/engine.h"
#include "rasterizer/fast/thread_pool.h"

namespace s3dref::oracle::range {

struct RangeOptions {
  GpuModel gpu = {};
  Allowances allowed = allowancesOf(gpu);
  std::uint64_t maxMemory =
      ~std::uint64_t{0};  // a call that takes the targets past it throws std::length_error
  int threads = 0;
  InstructionSet instructionSet = availableInstructionSets().front();  // all give the same ranges
  bool tracesErrors = false;  // through fragment programs, which takes several times as long
};

// An engine whose every value is the range that a conformant GPU could have in its place.
class RangeEngine : public raster::Engine {
 public:
  // What `read` gives. The first three put that Note of a pixel into its red, green and blue.
  enum class View : std::uint8_t { lastDraw, doubt, token, low, high, reference };

  explicit RangeEngine(RangeOptions options);

  void setView(View view) { view_ = view; }
  void setDrawNumber(std::uint32_t number) { drawNumber_ = number; }
  // By draw number, if errors are traced.
  const std::map<std::uint32_t, raster::ProgramPtr>& programs() const { return programs_; }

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
  raster::Target onGpu(raster::Target target) const;
  void finishUnlessFor(const raster::Target& target);
  Pass& passFor(const raster::Target& target);
  std::shared_ptr<const Stroke> strokeOf(raster::Draw call, const Pass& pass);
  std::shared_ptr<const Mesh> shade(const std::shared_ptr<const Stroke>& stroke, int instance,
                                    std::span<const std::uint16_t> indices);
  Worker& workerOf(int thread);

  RangeOptions options_;
  std::shared_ptr<MemoryBudget> budget_;
  raster::fast::ThreadPool pool_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::tuple<raster::ProgramPtr, unsigned long, bool>, std::shared_ptr<const Plans>> plans_;
  std::map<std::uint32_t, raster::ProgramPtr> programs_;
  View view_ = View::low;
  std::uint32_t drawNumber_ = 0;
  ReferenceTwin reference_;
  std::optional<Pass> pass_;
};

}  // namespace s3dref::oracle::range
