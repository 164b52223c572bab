#include "rasterizer/fast/simd/geometry_shader.h"

#include "rasterizer/rules/clipping.h"
#include "rasterizer/rules/coverage.h"
#include "rasterizer/rules/vertex_fetch.h"

S3DREF_BEGIN_LANE_CODE(s3dref::raster::fast)

struct GeometryShader::Job {
  const PreparedDraw& prepared;
  const Chunk& chunk;
  Slice& slice;
  Viewport viewport;
  int samples;
  const std::uint16_t* indices;
  std::uint32_t recordFloats;

  // Either every vertex from lowestIndex up is shaded once, or each corner is shaded by itself.
  bool byCorner = false;
  std::uint32_t lowestIndex = 0;
  std::uint32_t firstRecord = 0;

  std::uint32_t recordOf(std::uint32_t vertex) const { return firstRecord + vertex * recordFloats; }
};

namespace {

std::pair<int, int> indexRange(const std::uint16_t* indices, int count) {
  const hn::Rebind<std::uint16_t, Ints::Tag> narrow;
  Ints lowest = indices[0];
  Ints highest = lowest;
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    const Ints next(hn::PromoteTo(Ints::Tag(), hn::LoadU(narrow, indices + i)));
    lowest = lesserOf(lowest, next);
    highest = greaterOf(highest, next);
  }
  for (; i < count; ++i) {
    lowest = lesserOf(lowest, indices[i]);
    highest = greaterOf(highest, indices[i]);
  }
  return {hn::GetLane(hn::MinOfLanes(Ints::Tag(), lowest.raw)),
          hn::GetLane(hn::MaxOfLanes(Ints::Tag(), highest.raw))};
}

void addLarge(Slice& slice, const std::array<std::uint32_t, 3>& records, int draw, bool front,
              const PixelRect& bounds) {
  const auto narrow = [](int coordinate) { return static_cast<std::uint16_t>(coordinate); };
  const std::size_t index = slice.triangles.append(1);
  slice.triangles.data()[index] = {
      records,
      static_cast<std::uint32_t>(draw * BinnedTriangle::kPerDraw + (front ? BinnedTriangle::kFront : 0)),
      narrow(bounds.left),
      narrow(bounds.top),
      narrow(bounds.right),
      narrow(bounds.bottom)};
}

}  // namespace

void GeometryShader::shade(Pass& pass, const Chunk& chunk, Slice& slice) {
  PreparedDraw& prepared = pass.draws[chunk.draw];
  const Draw& draw = prepared.draw;
  if (chunk.instance == prepared.firstInstance && chunk.firstTriangle == 0) {
    agal::computeUniforms(prepared.program->fragment, draw.fragmentConstants, prepared.fragmentUniforms);
  }
  agal::computeUniforms(prepared.program->vertex, draw.vertexConstants, uniforms_);

  const auto* indices = reinterpret_cast<const std::uint16_t*>(prepared.indices->data());
  Job job = {prepared,
             chunk,
             slice,
             Viewport(pass.target.width(), pass.target.height()),
             pass.target.samples,
             indices + draw.firstIndex + 3 * chunk.firstTriangle,
             static_cast<std::uint32_t>(prepared.program->recordFloats())};
  const int count = chooseVertices(job);
  job.firstRecord = static_cast<std::uint32_t>(slice.vertices.append(count * job.recordFloats));
  summaries_.resize(4 * count);
  for (Arena<float>& component : positions_) component.resize(count);
  for (int first = 0; first < count; first += agal::kBatchLanes) {
    shadeVertices(job, first, std::min(count - first, agal::kBatchLanes));
  }
  assembleTriangles(job);
}

// Fills vertexNumbers_ with whole vectors, and returns its size.
int GeometryShader::chooseVertices(Job& job) {
  const int cornerCount = 3 * job.chunk.triangleCount;
  const auto [lowest, highest] = indexRange(job.indices, cornerCount);
  job.byCorner = highest - lowest >= cornerCount;
  job.lowestIndex = lowest;

  const int count = ((job.byCorner ? cornerCount : highest - lowest + 1) + kLanes - 1) / kLanes * kLanes;
  vertexNumbers_.resize(count);
  std::int32_t* numbers = vertexNumbers_.data();
  if (job.byCorner) {
    for (int i = 0; i < count; ++i) numbers[i] = job.indices[std::min(i, cornerCount - 1)];
  } else {
    for (int i = 0; i < count; i += kLanes)
      lesserOf(Ints::numbers() + (lowest + i), highest).store(numbers + i);
  }
  return count;
}

void GeometryShader::shadeVertices(const Job& job, int first, int laneCount) {
  const agal::BatchProgram& program = job.prepared.program->vertex;
  agal::Slot* slots = runner_.slotsFor(program);
  for (std::size_t stream = 0; stream < job.prepared.streams.size(); ++stream)
    fetchStream(job, stream, first, laneCount);
  for (const agal::BatchInput& input : program.inputs) {
    if (input.port.reg.type == agal::RegisterType::instanceId)
      slots[input.slot].fill(toFloat(job.chunk.instance));
  }
  runner_.run(job.prepared, ProgramType::vertex, uniforms_, laneCount);

  // The last group of varyings is filled up with copies of the last one.
  const auto outputs = [&](std::size_t firstOutput, int lane) -> std::array<Floats, 4> {
    const auto output = [&](int c) {
      return Floats::load(
          &slots[program.outputSlots[std::min(firstOutput + c, program.outputSlots.size() - 1)]][lane]);
    };
    return {output(0), output(1), output(2), output(3)};
  };
  for (int lane = 0; lane < laneCount; lane += kLanes) {
    float* records = job.slice.vertices.data() + job.recordOf(first + lane);
    const std::array<Floats, 4> position = outputs(0, lane);
    for (int c = 0; c < 4; ++c) position[c].store(positions_[c].data() + first + lane);
    const auto screen = project(job.viewport, position);
    const Floats flags = bitsAs<float>(clipFlags(job.viewport, position));
    storeComponents({bitsAs<float>(screen.x), bitsAs<float>(screen.y), flags, flags},
                    summaries_.data() + 4 * (first + lane), 4);
    storeComponents({bitsAs<float>(screen.x), bitsAs<float>(screen.y), screen.z, screen.w}, records,
                    job.recordFloats);
    for (std::size_t next = 4; next < job.recordFloats; next += 4) {
      storeComponents(outputs(next, lane), records + next, job.recordFloats);
    }
  }
}

void GeometryShader::fetchStream(const Job& job, std::size_t stream, int first, int laneCount) {
  const VertexStream& layout = job.prepared.draw.streams[stream];
  const agal::BatchProgram& program = job.prepared.program->vertex;
  std::array<float*, 4> destinations{};
  for (const agal::BatchInput& input : program.inputs) {
    if (input.port.reg == agal::Register{agal::RegisterType::attribute, layout.attribute}) {
      destinations[input.port.component] = runner_.slotsFor(program)[input.slot].data();
    }
  }
  if (destinations == std::array<float*, 4>{}) return;

  const std::size_t start = attributeByteOffset(layout, 0, job.chunk.instance);
  const std::size_t stride = attributeByteOffset(layout, 1, job.chunk.instance) - start;
  const std::uint8_t* bytes = job.prepared.streams[stream]->data() + start;
  for (int lane = 0; lane < laneCount; lane += kLanes) {
    const std::int32_t* numbers = vertexNumbers_.data() + first + lane;
    const auto attribute = decodeAttribute(
        layout.format, loadComponents<std::uint32_t>([&](int i) { return bytes + numbers[i] * stride; }));
#pragma GCC unroll 4
    for (int c = 0; c < 4; ++c) {
      if (destinations[c] != nullptr) attribute[c].store(destinations[c] + lane);
    }
  }
}

// What assemble() does, a vector of triangles at a time. The few that need clipping or 64 bits go one by one.
void GeometryShader::assembleTriangles(const Job& original) {
  const Job job = original;  // a copy that no call can change, so it stays in registers
  const Draw& draw = job.prepared.draw;
  const PixelRect scissor = draw.scissor;
  const bool wireframe = draw.fillMode == FillMode::wireframe;
  const std::uint32_t keepsFront = isCulled(draw.culling, true) ? 0 : ~0U;
  const std::uint32_t keepsBack = isCulled(draw.culling, false) ? 0 : ~0U;
  const float* summaries = summaries_.data();

  for (int first = 0; first < job.chunk.triangleCount; first += kLanes) {
    const int count = std::min(kLanes, job.chunk.triangleCount - first);
    std::array<std::uint32_t, 3 * kLanes> corners;
    findCorners(job, first, count, corners.data());
    std::array<Projected<Floats, Ints>, 3> screen;
    Ints sharedFlags = kOutsideView;
    Ints anyFlags = wireframe ? static_cast<int>(kNeedsClipping) : 0;
#pragma GCC unroll 3
    for (int k = 0; k < 3; ++k) {
      const auto summary = loadComponents<std::int32_t>(
          [&](int lane) { return summaries + std::size_t{4} * corners[3 * lane + k]; });
      screen[k] = {summary[0], summary[1], 0.0F, 0.0F};
      sharedFlags = sharedFlags & summary[2];
      anyFlags = anyFlags | summary[2];
    }

    const auto& [a, b, c] = screen;
    const auto [left, top, right, bottom] = boundsOf(a, b, c, job.samples);
    const Ints side = greaterOf(right - left, bottom - top);
    const std::uint32_t inView = (sharedFlags == 0).bits() & ((1U << count) - 1);
    const std::uint32_t unclipped = ((anyFlags & kNeedsClipping) == 0).bits();
    const std::uint32_t plain = unclipped & (side < kLargestSideIn32Bits).bits();

    const Ints area = smallDoubleArea(a, b, c);
    const Ints cutLeft = greaterOf(left, scissor.left);
    const Ints cutTop = greaterOf(top, scissor.top);
    const Ints cutRight = lesserOf(right, scissor.right);
    const Ints cutBottom = lesserOf(bottom, scissor.bottom);
    const std::uint32_t kept = (((area > 0).bits() & keepsFront) | ((area < 0).bits() & keepsBack)) &
                               (cutLeft < cutRight && cutTop < cutBottom).bits();
    const Mask uncut = cutLeft == left && cutTop == top && cutRight == right && cutBottom == bottom;

    std::array<std::array<std::uint32_t, kLanes>, 3> fields;
    (choose(uncut && side < kSmallSide + 1, Ints(BinnedTriangle::kSmall), 0) +
     choose(area > 0, Ints(BinnedTriangle::kFront), 0) + job.chunk.draw * BinnedTriangle::kPerDraw)
        .store(fields[0].data());
    (cutLeft | cutTop << 16).store(fields[1].data());
    (cutRight | cutBottom << 16).store(fields[2].data());
    for (std::uint32_t lanes = inView & (kept | ~plain); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      const std::uint32_t* own = &corners[3 * lane];
      if ((plain >> lane & 1) == 0) [[unlikely]] {
        (unclipped >> lane & 1) != 0 ? addTriangle(original, {own[0], own[1], own[2]})
                                     : addClipped(original, {own[0], own[1], own[2]});
        continue;
      }
      const std::uint32_t front = fields[0][lane] & 1;
      const std::size_t index = job.slice.triangles.append(1);
      job.slice.triangles.data()[index] = std::bit_cast<BinnedTriangle>(
          std::array{job.recordOf(own[0]), job.recordOf(own[2 - front]), job.recordOf(own[1 + front]),
                     fields[0][lane], fields[1][lane], fields[2][lane]});
    }
  }
}

// Fills a vector of triangles, three corners each; those after `count` get the chunk's first vertex.
S3DREF_INLINE void GeometryShader::findCorners(const Job& job, int first, int count, std::uint32_t* corners) {
  if (count == kLanes && !job.byCorner) {
    const hn::Rebind<std::uint16_t, Words::Tag> narrow;
    for (int i = 0; i < 3 * kLanes; i += kLanes) {
      (Words(hn::PromoteTo(Words::Tag(), hn::LoadU(narrow, job.indices + 3 * first + i))) - job.lowestIndex)
          .store(corners + i);
    }
    return;
  }
  for (int i = 0; i < 3 * kLanes; i += kLanes) Words(0).store(corners + i);
  for (int i = 0; i < 3 * count; ++i)
    corners[i] = job.byCorner ? 3 * first + i : job.indices[3 * first + i] - job.lowestIndex;
}

void GeometryShader::addTriangle(const Job& job, const Corners& corners) {
  const Draw& draw = job.prepared.draw;
  Corners records = {job.recordOf(corners[0]), job.recordOf(corners[1]), job.recordOf(corners[2])};
  const auto screen = [&](int k) { return screenVertexOf(job.slice.vertices.data() + records[k]); };
  const std::int64_t area = doubleArea(screen(0), screen(1), screen(2));
  const PixelRect bounds =
      pixelBounds(screen(0), screen(1), screen(2), job.samples).intersection(draw.scissor);
  if (area == 0 || isCulled(draw.culling, area > 0) || bounds.empty()) return;
  if (area < 0) std::swap(records[1], records[2]);
  addLarge(job.slice, records, job.chunk.draw, area > 0, bounds);
}

void GeometryShader::addClipped(const Job& job, const Corners& corners) {
  const Draw& draw = job.prepared.draw;
  std::array<agal::Vec4, 3> positions;
  for (int k = 0; k < 3; ++k) {
    for (int c = 0; c < 4; ++c) positions[k][c] = positions_[c].data()[corners[k]];
  }
  for (const ScreenTriangle& piece : assemble(positions, job.viewport, draw.culling, draw.fillMode)) {
    const auto& [a, b, c] = piece.corners;
    const PixelRect bounds =
        pixelBounds(a.screen, b.screen, c.screen, job.samples).intersection(draw.scissor);
    if (bounds.empty()) continue;

    Corners records;
    for (int k = 0; k < 3; ++k) {
      records[k] = static_cast<std::uint32_t>(job.slice.vertices.append(job.recordFloats));
      float* vertices = job.slice.vertices.data();
      std::memcpy(vertices + records[k], &piece.corners[k].screen, sizeof(ScreenVertex));
      for (std::uint32_t i = 4; i < job.recordFloats; ++i) {
        const auto original = [&](int vertex) { return vertices[job.recordOf(corners[vertex]) + i]; };
        vertices[records[k] + i] = piece.corners[k].mix(original(0), original(1), original(2));
      }
    }
    addLarge(job.slice, records, job.chunk.draw, piece.front, bounds);
  }
}

S3DREF_END_LANE_CODE
