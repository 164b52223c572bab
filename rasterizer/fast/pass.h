#pragma once

#include <deque>

#include "rasterizer/fast/prepared_draw.h"
#include "rasterizer/fast/slice.h"
#include "rasterizer/fast/storage.h"
#include "s3dref/engine_options.h"

namespace s3dref::raster::fast {

struct PassClear {
  Clear values;
  int nextDraw;
};

// One texture face of the target.
struct Surface {
  int output;  // the oc register that feeds it
  std::uint8_t* pixels;
  StoredSampleTile* sampleTiles;
};

// Clears and draws into one target, which run together: first all geometry, then tile by tile.
struct Pass {
  bool isHalfFloat() const { return target.format() == TexelFormat::rgbaHalf; }

  Target target;
  std::deque<PreparedDraw> draws;
  std::vector<PassClear> clears;
  Deadline deadline;

  // Set when the pass runs.
  TileGrid grid;
  std::vector<Surface> surfaces;
  StoredDepthTile* depthTiles = nullptr;
  bool keepsSamples = true;  // or else only the resolved colour leaves a tile
  std::span<const Slice> slices;
};

// One thread's kernels and scratch memory, for one instruction set.
class Worker {
 public:
  virtual ~Worker() = default;

  // Fills the slice's vertices and triangles from its chunks.
  virtual void shadeGeometry(Pass& pass, Slice& slice) = 0;
  virtual void renderTile(const Pass& pass, int tile) = 0;
  // Where a pixel of a tile is within one sample's plane of StoredDepthTile::words.
  virtual int placeInTile(int x, int y) const = 0;
};

using WorkerMaker = std::unique_ptr<Worker> (*)();

// Throws std::invalid_argument if the instruction set is not available.
WorkerMaker workerMakerFor(std::optional<InstructionSet> wanted);

}  // namespace s3dref::raster::fast
