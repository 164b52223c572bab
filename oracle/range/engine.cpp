#include "oracle/range/engine.h"

#include <utility>

#include "agal_vm/float_mode.h"
#include "rasterizer/rules/coverage.h"
#include "rasterizer/rules/texel_memory.h"

namespace s3dref::oracle::range {
namespace {

constexpr std::size_t kVerticesPerJob = 256;
constexpr std::size_t kIndicesPerJob = std::size_t{3} * 512;
constexpr std::size_t kJobsAtOnce = 32;
constexpr std::size_t kMostBytesInAPass = std::size_t{96} << 20;
constexpr std::size_t kMostPlans = 256;

template <class T>
std::span<T> partOf(std::span<T> all, std::size_t index, std::size_t size) {
  return all.subspan(index * size, std::min(size, all.size() - index * size));
}

int partsIn(std::size_t count, std::size_t size) { return static_cast<int>((count + size - 1) / size); }

// Gives the vertices that are used, and turns the indices into places among those.
std::vector<std::uint16_t> renumber(std::span<std::uint16_t> indices) {
  const auto [first, last] = std::ranges::minmax(indices);
  std::vector<int> places(last - first + 1, -1);
  std::vector<std::uint16_t> used;
  for (std::uint16_t& index : indices) {
    int& place = places[index - first];
    if (place < 0) {
      place = static_cast<int>(used.size());
      used.push_back(index);
    }
    index = static_cast<std::uint16_t>(place);
  }
  return used;
}

Patch assemble(const std::shared_ptr<const Mesh>& mesh, std::span<const std::uint16_t> indices) {
  const Stroke& stroke = *mesh->stroke;
  Patch patch = {mesh};
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    std::array<const Vertex*, 3> corners = {&mesh->vertices[indices[i]], &mesh->vertices[indices[i + 1]],
                                            &mesh->vertices[indices[i + 2]]};
    if (!std::ranges::all_of(corners, &Vertex::isDefined)) {
      patch.hasUndefinedPosition =
          patch.hasUndefinedPosition || std::ranges::none_of(corners, &Vertex::isNan);
      continue;
    }
    // One that reaches behind the eye is clipped before it is snapped, and would magnify a snapped corner's
    // shift by that corner's w over the pixel's.
    if (std::ranges::any_of(corners, [](const Vertex* corner) { return corner->clip[3].lo <= 0; })) {
      for (const Vertex*& corner : corners) {
        if (!corner->isProjected) continue;
        placeHomogeneously(*patch.copies.emplace_back(std::make_unique<Vertex>(*corner)), stroke.screen);
        corner = patch.copies.back().get();
      }
    }
    for (const bool front : {true, false}) {
      if (raster::isCulled(stroke.draw.culling, front)) continue;
      const raster::PixelRect bounds = Triangle::boundsOf({corners, front}, stroke.draw, stroke.screen);
      if (!bounds.empty()) patch.faces.emplace_back(Face{corners, front}, bounds);
    }
  }
  patch.faces.shrink_to_fit();
  return patch;
}

}  // namespace

RangeEngine::RangeEngine(RangeOptions options)
    : options_(std::move(options)),
      budget_(std::make_shared<MemoryBudget>(options_.maxMemory)),
      pool_(options_.threads),
      workers_(pool_.threadCount()) {}

Worker& RangeEngine::workerOf(int thread) {
  if (!workers_[thread]) workers_[thread] = makeWorker(options_.instructionSet);
  return *workers_[thread];
}

void RangeEngine::write(const raster::BufferPtr& buffer, std::size_t byteOffset,
                        std::span<const std::uint8_t> bytes) {
  std::copy(bytes.begin(), bytes.end(), bytesOf(buffer) + byteOffset);
  reference_.write(buffer, byteOffset, bytes);
}

void RangeEngine::write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) {
  const DefaultFloatMode floatMode;
  if (pass_ && rangesOf(texture).isInUse && pass_->uses(texture)) finish();
  rangesOf(texture).write(face, level, texels, options_.allowed);
  reference_.write(texture, face, level, std::move(texels));
}

raster::Target RangeEngine::onGpu(raster::Target target) const {
  target.samples = options_.gpu.samplesFor(target.samples);
  return target;
}

void RangeEngine::clear(const raster::Target& target, const raster::Clear& values) {
  const bool hidesAll = values.colour && (!target.hasDepthStencil || (values.depth && values.stencil));
  finishUnlessFor(onGpu(target));
  if (!hidesAll) finish();
  reference_.clear(pass_.emplace(onGpu(target), values, options_.allowed, budget_).target, values);
}

void RangeEngine::finishUnlessFor(const raster::Target& target) {
  if (!pass_ || pass_->target == target) return;
  pass_->isLeft = true;
  finish();
}

Pass& RangeEngine::passFor(const raster::Target& target) {
  finishUnlessFor(target);
  if (pass_ && pass_->bytes > kMostBytesInAPass) finish();
  return pass_ ? *pass_ : pass_.emplace(target, raster::Clear(), options_.allowed, budget_);
}

void RangeEngine::draw(const raster::Target& target, raster::Draw call) {
  const DefaultFloatMode floatMode;
  const raster::Target actual = onGpu(target);
  const std::shared_ptr<const Stroke> stroke = strokeOf(std::move(call), passFor(actual));
  const raster::Draw& draw = stroke->draw;
  reference_.draw(actual, draw);
  if (draw.triangleCount == 0) return;

  std::vector<std::uint16_t> indices(std::size_t{3} * draw.triangleCount);
  std::memcpy(indices.data(), bytesOf(draw.indices) + std::size_t{2} * draw.firstIndex, 2 * indices.size());
  const std::vector<std::uint16_t> used = renumber(indices);
  for (const raster::VertexStream& stream : draw.streams)
    bytesOf(stream.buffer);  // made before threads race to

  for (int instance = 0; instance < draw.instanceCount && !draw.deadline.passed(); ++instance) {
    const std::shared_ptr<const Mesh> mesh = shade(stroke, instance, used);
    for (int round = 0; round < partsIn(indices.size(), kJobsAtOnce * kIndicesPerJob); ++round) {
      const auto some = partOf<const std::uint16_t>(indices, round, kJobsAtOnce * kIndicesPerJob);
      std::vector<Patch> patches(partsIn(some.size(), kIndicesPerJob));
      pool_.forEach(static_cast<int>(patches.size()), [&](int /*thread*/, int job) {
        patches[job] = assemble(mesh, partOf(some, job, kIndicesPerJob));
      });
      for (Patch& patch : patches) passFor(actual).add(std::move(patch));
    }
  }
}

std::shared_ptr<const Stroke> RangeEngine::strokeOf(raster::Draw call, const Pass& pass) {
  const Screen screen = {pass.target.width(), pass.target.height(), options_.allowed, pass.sampleReach()};
  auto stroke = std::make_shared<Stroke>(Stroke{std::move(call), screen, drawNumber_});
  std::bitset<agal::kMaxSamplers> withSteps;
  for (const raster::SamplerBinding& binding : stroke->draw.samplers) {
    RangeTexture& ranges = rangesOf(binding.texture);
    BoundTexture& bound = stroke->textures[binding.slot];
    bound = {&ranges, binding.texture->format, ranges.low().sampledAs(binding),
             ranges.high().sampledAs(binding)};
    ranges.isInUse = true;
    withSteps[binding.slot] = bound.isMipmapped() || bound.isAnisotropic();
    if (bound.isAnisotropic()) stroke->ofColours = Doubt::anisotropy;
    if (ranges.wasRenderedInto()) stroke->ofColours = std::min(stroke->ofColours, Doubt::renderedTexture);
  }

  if (options_.tracesErrors) programs_[drawNumber_] = stroke->draw.program;
  if (plans_.size() >= kMostPlans) plans_.clear();
  const bool isShown = pass.target.colours.front().texture->isBackBuffer;
  std::shared_ptr<const Plans>& plans = plans_[{stroke->draw.program, withSteps.to_ulong(), isShown}];
  if (!plans) plans = std::make_shared<Plans>(*stroke->draw.program, withSteps, isShown);
  stroke->plans = plans;
  return stroke;
}

std::shared_ptr<const Mesh> RangeEngine::shade(const std::shared_ptr<const Stroke>& stroke, int instance,
                                               std::span<const std::uint16_t> indices) {
  const std::size_t stride = stroke->plans->fragment.inputs.size();
  auto mesh = std::make_shared<Mesh>(
      Mesh{stroke, std::vector<Vertex>(indices.size()), std::vector<Varying>(indices.size() * stride)});
  for (std::size_t i = 0; i < indices.size(); ++i)
    mesh->vertices[i].varyings = mesh->varyings.data() + i * stride;
  pool_.forEach(partsIn(indices.size(), kVerticesPerJob), [&](int thread, int job) {
    workerOf(thread).shade(*stroke, instance, partOf(indices, job, kVerticesPerJob),
                           &mesh->vertices[job * kVerticesPerJob]);
  });
  return mesh;
}

void RangeEngine::finish() {
  if (!pass_) return;
  const DefaultFloatMode floatMode;
  Pass pass = std::move(*pass_);
  pass_.reset();
  pass.tracesErrors = options_.tracesErrors;
  pool_.forEach(static_cast<int>(pass.bins.size()),
                [&](int thread, int tile) { workerOf(thread).paint(pass, tile); });
}

void RangeEngine::present(const raster::Target& target) {
  reference_.present(onGpu(target));
  if (pass_) pass_->isLast = pass_->target == onGpu(target);
  finish();
  rangesOf(target.colours.front().texture).depthStencil.clear();
  for (const raster::Attachment& attachment : target.colours)
    rangesOf(attachment.texture).colours[attachment.face] = {};
}

raster::Texels RangeEngine::read(const raster::TexturePtr& texture, int face, int level) {
  if (view_ == View::reference) return reference_.read(texture, face, level);
  finish();
  RangeTexture& ranges = rangesOf(texture);
  if (view_ >= View::low) return (view_ == View::high ? ranges.high() : ranges.low()).read(face, level);

  raster::Texels texels = raster::blankTexels(raster::TexelFormat::bgra8, texture->levelWidth(level),
                                              texture->levelHeight(level));
  const std::vector<std::uint32_t>& notes = ranges.notes[static_cast<int>(view_)];
  for (std::size_t pixel = 0; pixel < notes.size(); ++pixel)
    raster::storeBytes<std::uint32_t>(&texels.bytes[4 * pixel], 0xFF000000 | notes[pixel]);
  return texels;
}

}  // namespace s3dref::oracle::range
