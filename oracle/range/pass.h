#pragma once

#include <deque>

#include "oracle/range/geometry/triangle.h"
#include "oracle/range/memory_budget.h"
#include "oracle/range/shading/plan.h"
#include "oracle/range/shading/storage.h"
#include "oracle/range/values/doubt.h"
#include "s3dref/engine_options.h"

// The work that the engine gathers for one target, and hands to workers tile by tile.
namespace s3dref::oracle::range {

inline constexpr int kTileSide = 32;

struct BoundTexture {
  bool isMipmapped() const { return low.lastLevel > low.finestLevel; }
  bool isAnisotropic() const { return low.state.filter > TextureFilter::linear; }

  RangeTexture* ranges = nullptr;
  raster::TexelFormat format = {};  // before it was widened
  raster::SampledTexture low;
  raster::SampledTexture high;
};

// One draw.
struct Stroke {
  raster::Draw draw;
  Screen screen;
  std::uint32_t number = 0;  // as a Note counts
  std::shared_ptr<const Plans> plans = nullptr;
  std::array<BoundTexture, agal::kMaxSamplers> textures = {};
  Doubt ofColours = Doubt::magnifiedError;  // why the program's may be uncertain
};

// The vertices that one instance of a draw uses.
struct Mesh {
  std::shared_ptr<const Stroke> stroke;
  std::vector<Vertex> vertices;
  std::vector<Varying> varyings;
};

// Some of its triangles.
struct Patch {
  std::shared_ptr<const Mesh> mesh;
  std::vector<std::pair<Face, raster::PixelRect>> faces = {};  // with their bounds
  std::vector<std::unique_ptr<Vertex>> copies = {};
  bool hasUndefinedPosition = false;
};

struct Pass {
  struct Surface {
    std::uint8_t* low = nullptr;  // null if a later slot has the same face
    std::uint8_t* high = nullptr;
    KeptTiles* kept = nullptr;
  };
  // Without a face, it stands for one whose position is undefined.
  struct Entry {
    const Stroke* stroke;
    const Face* face;
  };

  // `drawnTo.samples` is the count that the GPU uses.
  Pass(raster::Target drawnTo, const raster::Clear& first, const Allowances& allowances,
       std::shared_ptr<MemoryBudget> memory);

  // How far a sample may be from its place.
  double sampleReach() const { return std::ssize(offsets) < target.samples ? 0.5 : 0; }
  // A bit for each.
  std::uint32_t allSamples() const { return ~0U >> (32 - offsets.size()); }
  raster::PixelRect areaOf(int tile) const;
  bool uses(const raster::TexturePtr& texture) const;
  void add(Patch patch);

  raster::Target target;
  raster::Clear clear;  // comes before the entries
  const Allowances& allowed;
  std::shared_ptr<MemoryBudget> budget;
  // In pixels, from a pixel's centre. A multisampled target has each sample twice: at the standard position,
  // and at its mirror image. If they may lie anywhere, one stands for any point of the pixel.
  std::vector<std::array<double, 2>> offsets;
  std::vector<Surface> surfaces;  // by slot
  KeptDepthStencil* depthStencil = nullptr;
  std::array<std::uint32_t*, kNoteCount> notes{};  // null unless it is a back buffer
  bool tracesErrors = false;
  bool isLeft = false;  // for another target, so with one sample a pixel the texture alone keeps its colours
  bool isLast = false;  // so no samples are kept

  int tilesAcross;
  std::vector<std::vector<Entry>> bins;  // by tile
  std::deque<Patch> patches;
  std::size_t bytes = 0;  // of those two
};

// The part of the engine that is compiled for each instruction set. Each thread has its own.
class Worker {
 public:
  virtual ~Worker() = default;

  // `vertices` are as many as `indices`, and have room for their varyings.
  virtual void shade(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices,
                     Vertex* vertices) = 0;
  virtual void paint(const Pass& pass, int tile) = 0;
  // A vertex program's outputs, by themselves.
  virtual std::vector<Interval> evaluate(const Plan& plan, const Stroke& stroke,
                                         std::span<const Interval> inputs) = 0;
};

// The instruction set must be available.
std::unique_ptr<Worker> makeWorker(InstructionSet instructionSet);

}  // namespace s3dref::oracle::range
