#include <algorithm>
#include <cstring>
#include <map>

#include "conform/reduce/stages.h"
#include "scene/model/script_builder.h"
#include "scene/play/dry_run.h"

namespace s3dref::conform {
namespace {

using Indices = std::vector<std::uint32_t>;

// Keeps the buffers' contents, and what the last draw was given.
class BufferKeeper final : public scene::IdleEngine {
 public:
  using IdleEngine::write;
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset, ByteSpan bytes) override {
    contents[buffer].resize(buffer->byteCount);
    std::ranges::copy(bytes, &contents[buffer][byteOffset]);
  }
  void draw(const raster::Target& /*target*/, raster::Draw call) override { lastDraw = std::move(call); }

  std::map<raster::BufferPtr, std::vector<std::uint8_t>> contents;
  std::optional<raster::Draw> lastDraw;
};

// A draw of a scene, as Stage3D sees it. One that is dropped has no indices.
class DrawnMesh {
 public:
  DrawnMesh(const scene::Script& script, const scene::Call& call) {
    scene::DryRun run(script, keeper_);
    run.makeAllBefore(script, call);
    keeper_->lastDraw.reset();
    run.make(call);
    if (!keeper_->lastDraw) return;
    draw_ = *keeper_->lastDraw;
    streams_ = run.bindings(call.viewport).streams;
    std::vector<std::uint16_t> drawn(std::size_t{3} * draw_.triangleCount);
    std::memcpy(drawn.data(), &keeper_->contents[draw_.indices][std::size_t{2} * draw_.firstIndex],
                2 * drawn.size());
    indices.assign(drawn.begin(), drawn.end());
  }

  // Makes that draw from buffers of just its vertices, and binds the others again.
  void redrawAlone(scene::ScriptBuilder& scene, const scene::Call& call) const {
    Indices vertices;
    Indices renumbered;
    std::map<std::uint32_t, std::uint32_t> numbers;
    for (const std::uint32_t index : indices) {
      const auto [entry, isNew] = numbers.try_emplace(index, vertices.size());
      if (isNew) vertices.push_back(index);
      renumbered.push_back(entry->second);
    }
    std::map<int, calls::Ref<VertexBuffer3D>> copies;
    for (std::size_t at = 0; at < streams_.size(); ++at) {
      if (draw_.streams[at].instancesPerElement > 0) continue;
      calls::SetVertexBufferAt stream = streams_[at];
      const auto [copy, isNew] = copies.try_emplace(stream.buffer.index);
      if (isNew) copy->second = copyVertices(scene, draw_.streams[at], vertices);
      stream.buffer = copy->second;
      scene.add(stream);
    }
    scene.redraw(call, renumbered);
    for (const calls::SetVertexBufferAt& stream : streams_) scene.add(stream);
  }

  Indices indices;

 private:
  // With zeros where no stream reads.
  calls::Ref<VertexBuffer3D> copyVertices(scene::ScriptBuilder& scene, const raster::VertexStream& first,
                                          const Indices& vertices) const {
    const std::vector<std::uint8_t>& all = keeper_->contents[first.buffer];
    const std::size_t stride = first.strideWords;
    std::vector<float> numbers(vertices.size() * stride);
    bool hasBytes = false;
    for (const raster::VertexStream& stream : draw_.streams) {
      if (stream.buffer != first.buffer) continue;
      hasBytes = hasBytes || stream.format == VertexFormat::bytes4;
      for (std::size_t at = 0; at < vertices.size(); ++at) {
        std::memcpy(&numbers[at * stride + stream.offsetWords],
                    &all[4 * (vertices[at] * stride + stream.offsetWords)],
                    sizeof(float) * raster::wordCount(stream.format));
      }
    }
    const auto count = static_cast<int>(vertices.size());
    const auto buffer = scene.create(calls::CreateVertexBuffer{count, first.strideWords}, "vertices");
    if (hasBytes) {
      scene.add(buffer, calls::UploadVertexBytes{calls::bytesOf<float>(numbers), 0, 0, count});
    } else {
      scene.add(buffer, calls::UploadVertices{numbers, 0, count});
    }
    return buffer;
  }

  std::shared_ptr<BufferKeeper> keeper_ = std::make_shared<BufferKeeper>();
  raster::Draw draw_;
  std::vector<calls::SetVertexBufferAt> streams_;  // in the order of the draw's
};

}  // namespace

// Both go from the back, where added calls do not move those that are still to come.
void dropTriangles(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0 && !shrinker.isExhausted();) {
    if (shrinker.best().calls[index].role() != scene::Role::draw) continue;
    const scene::Script whole = shrinker.best();
    const Indices indices = DrawnMesh(whole, whole.calls[index]).indices;
    if (indices.size() <= 3) continue;
    shrinker.bisect(indices.size() / 3, [&](const std::vector<bool>& left) {
      Indices fewer;
      for (std::size_t at = 0; at < indices.size(); ++at) {
        if (left[at / 3]) fewer.push_back(indices[at]);
      }
      scene::ScriptBuilder candidate(whole, whole.calls[index]);
      candidate.redraw(whole.calls[index], fewer);
      return !fewer.empty() && shrinker.attempt(std::move(candidate).build());
    });
  }
}

void dropVertices(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0 && !shrinker.isExhausted();) {
    const scene::Call& draw = shrinker.best().calls[index];
    if (draw.role() != scene::Role::draw) continue;
    const DrawnMesh mesh(shrinker.best(), draw);
    if (mesh.indices.empty()) continue;
    scene::ScriptBuilder candidate(shrinker.best(), draw);
    mesh.redrawAlone(candidate, draw);
    shrinker.attempt(std::move(candidate).build());
  }
}

}  // namespace s3dref::conform
