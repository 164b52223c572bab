#include "rasterizer/fast/engine.h"

#include <cstring>
#include <utility>

#include "agal_vm/float_mode.h"

namespace s3dref::raster::fast {
namespace {

// A pass that would hold more than about this runs at once, and the next one carries on.
constexpr std::size_t kMostPassBytes = std::size_t{64} << 20;
constexpr std::size_t kMostCopiedBytes = std::size_t{1} << 20;

std::vector<StoredDepthTile>& depthTilesOf(const Target& target) {
  std::vector<StoredDepthTile>& tiles = storeOf(target.colours.front().texture).depthStencil[target.samples];
  tiles.resize(TileGrid(target.width(), target.height()).count());
  return tiles;
}

}  // namespace

FastEngine::FastEngine(const EngineOptions& options)
    : makeWorker_(workerMakerFor(options.instructionSet)), pool_(options.threads) {
  workers_.resize(pool_.threadCount());
}

void FastEngine::prepare(const ProgramPtr& program) { contentsOf<LinkedProgram>(*program); }

// Has the system provide the pages now, and not one by one during a frame.
void FastEngine::reserve(const Target& target) {
  for (const Attachment& attachment : target.colours) storeOf(attachment.texture).settle(attachment.face, 0);
}

void FastEngine::write(const BufferPtr& buffer, std::size_t byteOffset, std::span<const std::uint8_t> bytes) {
  std::shared_ptr<ZeroedMemory>& memory = contentsOf<StoredBuffer>(*buffer).memory;
  // Waiting draws keep the old contents, unless running them now is cheaper than a copy or fills the pass.
  if (memory.use_count() > 1) {
    buffer->byteCount - bytes.size() > kMostCopiedBytes ? finish() : holdBytes(buffer->byteCount);
  }
  if (memory.use_count() > 1) {
    const auto shared = std::exchange(memory, std::make_shared<ZeroedMemory>(buffer->byteCount));
    if (bytes.size() < buffer->byteCount) std::memcpy(memory->data(), shared->data(), buffer->byteCount);
  }
  std::copy(bytes.begin(), bytes.end(), memory->data() + byteOffset);
}

void FastEngine::write(const TexturePtr& texture, int face, int level, Texels texels) {
  finishIfUsing(texture);
  storeOf(texture).write(face, level, std::move(texels));
  if (level == 0) storeOf(texture).samples[face] = {};
}

void FastEngine::clear(const Target& target, const Clear& values) {
  selectTarget(target);
  pass_.clears.push_back({values, static_cast<int>(pass_.draws.size())});
  holdBytes(sizeof(PassClear));
}

void FastEngine::draw(const Target& target, Draw call) {
  selectTarget(target);
  PreparedDraw prepared(target, std::move(call));
  if (!prepared.hasEffect || prepared.draw.deadline.passed()) return;

  if (prepared.bytesPerInstance() * prepared.draw.instanceCount <= kMostPassBytes)
    return enqueue(std::move(prepared));

  const Draw& whole = prepared.draw;
  const auto fitting = [](std::size_t bytes) {
    return static_cast<int>(std::max<std::size_t>(1, kMostPassBytes / bytes));
  };
  const int instancesAtOnce = fitting(prepared.bytesPerInstance());
  const int trianglesAtOnce = fitting(prepared.bytesPerTriangle());
  for (int instance = 0; instance < whole.instanceCount; instance += instancesAtOnce) {
    for (int triangle = 0; triangle < whole.triangleCount; triangle += trianglesAtOnce) {
      if (whole.deadline.passed()) return;
      PreparedDraw part = prepared;
      part.firstInstance = instance;
      part.draw.instanceCount = std::min(instancesAtOnce, whole.instanceCount - instance);
      part.draw.firstIndex += 3 * triangle;
      part.draw.triangleCount = std::min(trianglesAtOnce, whole.triangleCount - triangle);
      selectTarget(target);
      enqueue(std::move(part));
    }
  }
}

void FastEngine::finish() { runPass(true); }

void FastEngine::present(const Target& target) {
  runPass(pass_.target != target);
  storeOf(target.colours.front().texture).depthStencil.erase(target.samples);
  for (const Attachment& attachment : target.colours)
    storeOf(attachment.texture).samples[attachment.face] = {};
}

Texels FastEngine::read(const TexturePtr& texture, int face, int level) {
  finishIfUsing(texture);
  return storeOf(texture).read(face, level);
}

std::vector<std::uint32_t> FastEngine::readDepthStencil(const Target& target) {
  finish();
  const TileGrid grid(target.width(), target.height());
  const std::vector<StoredDepthTile>& tiles = depthTilesOf(target);
  std::vector<std::uint32_t> words;
  words.reserve(static_cast<std::size_t>(target.width()) * target.height() * target.samples);
  for (int y = 0; y < target.height(); ++y) {
    for (int x = 0; x < target.width(); ++x) {
      const StoredDepthTile& tile = tiles[y / kTileSide * grid.columns + x / kTileSide];
      const int place = worker(0).placeInTile(x % kTileSide, y % kTileSide);
      for (int sample = 0; sample < target.samples; ++sample) {
        words.push_back(tile.words.empty() ? tile.uniform
                                           : tile.words[sample * kTileSide * kTileSide + place]);
      }
    }
  }
  return words;
}

void FastEngine::selectTarget(const Target& target) {
  if (pass_.target == target) return;
  finish();
  pass_.target = target;
  for (const Attachment& attachment : target.colours) storeOf(attachment.texture).lastPass = passNumber_;
}

void FastEngine::enqueue(PreparedDraw prepared) {
  for (const SamplerBinding& binding : prepared.draw.samplers)
    storeOf(binding.texture).lastPass = passNumber_;
  const std::size_t bytes = prepared.fixedBytes() + prepared.bytesPerInstance() * prepared.draw.instanceCount;
  pass_.deadline = prepared.draw.deadline;
  pass_.draws.push_back(std::move(prepared));
  holdBytes(bytes);
}

void FastEngine::holdBytes(std::size_t bytes) {
  passBytes_ += bytes;
  if (passBytes_ > kMostPassBytes) finish();
}

void FastEngine::finishIfUsing(const TexturePtr& texture) {
  if (storeOf(texture).lastPass == passNumber_) finish();
}

void FastEngine::runPass(bool keepSamples) {
  if (pass_.target.colours.empty()) return;
  Pass pass = std::exchange(pass_, {});
  ++passNumber_;
  passBytes_ = 0;

  const DefaultFloatMode floatMode;
  pass.keepsSamples = keepSamples;
  bindSurfaces(pass);
  const std::span<Slice> slices = sliceGeometry(pass);
  pool_.forEach(static_cast<int>(slices.size()), [&](int thread, int index) {
    worker(thread).shadeGeometry(pass, slices[index]);
    slices[index].sortIntoTiles(pass.grid);
  });
  pass.slices = slices;
  pool_.forEach(pass.grid.count(), [&](int thread, int tile) { worker(thread).renderTile(pass, tile); });
}

void FastEngine::bindSurfaces(Pass& pass) {
  const Target& target = pass.target;
  pass.grid = TileGrid(target.width(), target.height());
  if (target.hasDepthStencil) pass.depthTiles = depthTilesOf(target).data();
  const bool clearsColour = std::ranges::any_of(
      pass.clears, [](const PassClear& clear) { return clear.values.colour.has_value(); });
  for (std::size_t slot = 0; slot < target.colours.size(); ++slot) {
    if (target.isOverridden(slot)) continue;
    const auto& [texture, face] = target.colours[slot];
    StoredSamples& samples = storeOf(texture).samples[face];
    if (samples.count != target.samples) {
      samples = {target.samples, std::vector<StoredSampleTile>(target.samples > 1 ? pass.grid.count() : 0)};
    }
    if (clearsColour) storeOf(texture).forget(face, 0);
    pass.surfaces.push_back(
        {static_cast<int>(slot), storeOf(texture).renderInto(face), samples.tiles.data()});
  }
}

// Several slices for each thread even out the load. A slice's vertices should fit in the L2 cache, and
// every tile visits every slice, so they must not be tiny either.
std::span<Slice> FastEngine::sliceGeometry(const Pass& pass) {
  constexpr int kChunkOverhead = 16;  // in triangles
  std::int64_t total = 0;
  for (const PreparedDraw& prepared : pass.draws) {
    total += std::int64_t{prepared.draw.triangleCount + kChunkOverhead} * prepared.draw.instanceCount;
  }
  const int share = static_cast<int>(std::clamp<std::int64_t>(total / (4 * pool_.threadCount()), 512, 8192));

  std::size_t used = 0;
  int room = 0;
  for (int draw = 0; draw < std::ssize(pass.draws); ++draw) {
    const PreparedDraw& prepared = pass.draws[draw];
    const int triangles = prepared.draw.triangleCount;
    const int pieces = (triangles + share - 1) / share;
    const int piece = (triangles + pieces - 1) / pieces;
    for (int instance = 0; instance < prepared.draw.instanceCount; ++instance) {
      for (int first = 0; first < triangles; first += piece) {
        const int count = std::min(piece, triangles - first);
        if (room < count / 2 || room <= 0) {
          if (used == slices_.size()) slices_.emplace_back();
          slices_[used++].reset();
          room = share;
        }
        slices_[used - 1].chunks.push_back({draw, prepared.firstInstance + instance, first, count});
        room -= count + kChunkOverhead;
      }
    }
  }
  return {slices_.data(), used};
}

Worker& FastEngine::worker(int thread) {
  if (!workers_[thread]) workers_[thread] = makeWorker_();
  return *workers_[thread];
}

}  // namespace s3dref::raster::fast
