#include "rasterizer/fast/simd/geometry_shader.h"

#include "rasterizer/clipping.h"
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

S3DREF_INLINE BinnedTriangle binned(const std::array<std::uint32_t, 3>& records, int draw, bool front,
                                    const PixelRect& bounds) {
  const auto narrow = [](int coordinate) { return static_cast<std::uint16_t>(coordinate); };
  return {records,
          static_cast<std::uint32_t>(draw),
          front,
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
  clipFlags_.resize(count);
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
    clipFlags(job.viewport, position).store(clipFlags_.data() + first + lane);
    const auto screen = project(job.viewport, position);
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

// What assemble() does, for the triangles that need no clipping.
void GeometryShader::assembleTriangles(const Job& job) {
  const Draw& draw = job.prepared.draw;
  const std::uint32_t wireframe = draw.fillMode == FillMode::wireframe ? kNeedsClipping : 0U;
  for (std::uint32_t i = 0; i < 3U * job.chunk.triangleCount; i += 3) {
    const auto corner = [&](int k) { return job.byCorner ? i + k : job.indices[i + k] - job.lowestIndex; };
    const Corners corners = {corner(0), corner(1), corner(2)};
    const std::uint32_t* flags = clipFlags_.data();
    if ((flags[corners[0]] & flags[corners[1]] & flags[corners[2]] & kOutsideView) != 0) continue;
    if (((flags[corners[0]] | flags[corners[1]] | flags[corners[2]] | wireframe) & kNeedsClipping) != 0) {
      addClipped(job, corners);
      continue;
    }

    Corners records = {job.recordOf(corners[0]), job.recordOf(corners[1]), job.recordOf(corners[2])};
    const auto screen = [&](int k) { return screenVertexOf(job.slice.vertices.data() + records[k]); };
    const std::int64_t area = doubleArea(screen(0), screen(1), screen(2));
    if (area == 0 || isCulled(draw.culling, area > 0)) continue;
    const PixelRect bounds =
        pixelBounds(screen(0), screen(1), screen(2), job.samples).intersection(draw.scissor);
    if (bounds.empty()) continue;
    if (area < 0) std::swap(records[1], records[2]);
    const std::size_t index = job.slice.triangles.append(1);
    job.slice.triangles.data()[index] = binned(records, job.chunk.draw, area > 0, bounds);
  }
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
    const std::size_t index = job.slice.triangles.append(1);
    job.slice.triangles.data()[index] = binned(records, job.chunk.draw, piece.front, bounds);
  }
}

S3DREF_END_LANE_CODE
