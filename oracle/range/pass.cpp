#include "oracle/range/pass.h"

#include "rasterizer/rules/coverage.h"

namespace s3dref::oracle::range {
namespace {

int tilesIn(int pixels) { return (pixels + kTileSide - 1) / kTileSide; }

}  // namespace

Pass::Pass(raster::Target drawnTo, const raster::Clear& first, const Allowances& allowances,
           std::shared_ptr<MemoryBudget> memory)
    : target(std::move(drawnTo)),
      clear(first),
      allowed(allowances),
      budget(std::move(memory)),
      tilesAcross(tilesIn(target.width())),
      bins(static_cast<std::size_t>(tilesAcross) * tilesIn(target.height())) {
  const int placed = allowed.samplesMayLieAnywhere ? 1 : target.samples;
  for (int mirror = 0; mirror < std::min(placed, 2); ++mirror) {
    for (const raster::SamplePosition position : raster::samplePattern(placed))
      offsets.push_back({(position.x - 8) / 16.0, (mirror == 0 ? position.y - 8 : 8 - position.y) / 16.0});
  }

  surfaces.resize(target.colours.size());
  for (std::size_t slot = 0; slot < surfaces.size(); ++slot) {
    if (target.isOverridden(slot)) continue;
    RangeTexture& texture = rangesOf(target.colours[slot].texture);
    KeptColours& kept = texture.colours[target.colours[slot].face];
    if (clear.colour || kept.samples != target.samples) kept = {target.samples, KeptTiles(bins.size())};
    const auto [low, high] = texture.renderInto(target.colours[slot].face);
    surfaces[slot] = {low, high, &kept.tiles};
  }

  RangeTexture& owner = rangesOf(target.colours.front().texture);
  for (int note = 0; note < kNoteCount && target.colours.front().texture->isBackBuffer; ++note) {
    owner.notes[note].resize(static_cast<std::size_t>(target.width()) * target.height());
    notes[note] = owner.notes[note].data();
  }
  if (!target.hasDepthStencil) return;
  depthStencil = &owner.depthStencil[target.samples];
  depthStencil->depth = clear.depth.value_or(depthStencil->depth);
  depthStencil->stencil = clear.stencil.value_or(depthStencil->stencil);
  if (clear.depth && clear.stencil) depthStencil->tiles.clear();
  depthStencil->tiles.resize(bins.size());
}

raster::PixelRect Pass::areaOf(int tile) const {
  return raster::PixelRect::sized(tile % tilesAcross * kTileSide, tile / tilesAcross * kTileSide, kTileSide,
                                  kTileSide)
      .intersection({0, 0, target.width(), target.height()});
}

bool Pass::uses(const raster::TexturePtr& texture) const {
  const auto isAmong = [&](const auto& list) {
    return std::ranges::any_of(list, [&](const auto& item) { return item.texture == texture; });
  };
  return isAmong(target.colours) || std::ranges::any_of(patches, [&](const Patch& patch) {
           return isAmong(patch.mesh->stroke->draw.samplers);
         });
}

void Pass::add(Patch patch) {
  if (patch.faces.empty() && !patch.hasUndefinedPosition) return;
  const Mesh& mesh = *patch.mesh;
  if (patches.empty() || patches.back().mesh != patch.mesh) {
    bytes += sizeof(Stroke) + sizeof(Vertex) * mesh.vertices.size() + sizeof(Varying) * mesh.varyings.size() +
             sizeof(agal::Vec4) * mesh.stroke->draw.vertexConstants.size();
  }
  bytes += sizeof(patch.faces.front()) * patch.faces.capacity();

  const auto enter = [&](const Face* face, const raster::PixelRect& bounds) {
    std::unique_ptr<Triangle> large;
    if (face != nullptr && std::min(bounds.width(), bounds.height()) > kTileSide)
      large = std::make_unique<Triangle>(*face, mesh.stroke->draw, mesh.stroke->screen);
    for (int row = bounds.top / kTileSide; row < tilesIn(bounds.bottom); ++row) {
      for (int column = bounds.left / kTileSide; column < tilesIn(bounds.right); ++column) {
        const int tile = row * tilesAcross + column;
        if (large && !large->mayTouch(areaOf(tile))) continue;
        bins[tile].push_back({mesh.stroke.get(), face});
        bytes += sizeof(Entry);
      }
    }
  };
  for (const auto& [face, bounds] : patch.faces) enter(&face, bounds);
  if (patch.hasUndefinedPosition) enter(nullptr, mesh.stroke->draw.scissor);
  patches.push_back(std::move(patch));
}

// Each is simd/worker.cpp, compiled for that instruction set.
// clang-format off
namespace avx512 { std::unique_ptr<Worker> makeOwnWorker(); }
namespace avx2 { std::unique_ptr<Worker> makeOwnWorker(); }
namespace sse4 { std::unique_ptr<Worker> makeOwnWorker(); }
namespace neon { std::unique_ptr<Worker> makeOwnWorker(); }
namespace scalar { std::unique_ptr<Worker> makeOwnWorker(); }
// clang-format on

std::unique_ptr<Worker> makeWorker([[maybe_unused]] InstructionSet instructionSet) {
#ifdef S3DREF_HAS_AVX512
  if (instructionSet == InstructionSet::avx512) return avx512::makeOwnWorker();
#endif
#ifdef S3DREF_HAS_AVX2
  if (instructionSet == InstructionSet::avx2) return avx2::makeOwnWorker();
#endif
#ifdef S3DREF_HAS_SSE4
  if (instructionSet == InstructionSet::sse4) return sse4::makeOwnWorker();
#endif
#ifdef S3DREF_HAS_NEON
  if (instructionSet == InstructionSet::neon) return neon::makeOwnWorker();
#endif
#ifdef S3DREF_HAS_SCALAR
  if (instructionSet == InstructionSet::scalar) return scalar::makeOwnWorker();
#endif
  throw std::invalid_argument("this build lacks the instruction set that was asked for");
}

}  // namespace s3dref::oracle::range
