#include "rasterizer/fast/simd/geometry_shader.h"
#include "rasterizer/fast/simd/tile_renderer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)
namespace {

class SimdWorker final : public Worker {
 public:
  void shadeGeometry(Pass& pass, Slice& slice) override {
    for (const Chunk& chunk : slice.chunks) geometry_.shade(pass, chunk, slice);
  }
  void renderTile(const Pass& pass, int tile) override { tiles_.render(pass, tile); }
  int placeInTile(int x, int y) const override { return placeOf(x, y); }

 private:
  ProgramRunner runner_;
  GeometryShader geometry_{runner_};
  TileRenderer tiles_{runner_};
};

}  // namespace

std::unique_ptr<Worker> makeWorker() { return std::make_unique<SimdWorker>(); }

S3DREF_END_LANE_CODE
