#include "tests/rasterizer/easel.h"

#include <cmath>
#include <cstring>
#include <numeric>

#include "agal_vm/bytecode.h"
#include "s3dref/agal.h"

namespace s3dref::raster {
namespace {

template <class T>
std::vector<std::uint8_t> rawBytes(const std::vector<T>& items) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(items.data());
  return {first, first + items.size() * sizeof(T)};
}

BufferPtr bufferOf(Engine& engine, const std::vector<std::uint8_t>& bytes) {
  auto buffer = std::make_shared<Buffer>(Buffer{bytes.size()});
  engine.write(buffer, 0, bytes);
  return buffer;
}

// Straight from IEEE 754's definition.
float valueOfHalf(int half) {
  const int exponent = half >> 10 & 31;
  const auto fraction = static_cast<float>(half & 1023);
  const float finite = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  const float size = exponent < 31 ? finite : fraction == 0 ? INFINITY : NAN;
  return half >= 0x8000 ? -size : size;
}

}  // namespace

Easel::Easel(const EngineOptions& options, int width, int height, TexelFormat format, int samples)
    : engine(makeEngine(options)),
      target{{{std::make_shared<Texture>(Texture{format, width, height})}}, samples, true} {
  draw.scissor = {0, 0, width, height};
  draw.depthStencil.depthCompare = CompareMode::always;
  use("mov oc, v0");
}

void Easel::use(std::string_view fragment, std::string_view vertex) {
  draw.program = std::make_shared<Program>(
      agal::decode(assembleAgal(ProgramType::vertex, vertex, {.version = 4}).bytecode),
      agal::decode(assembleAgal(ProgramType::fragment, fragment, {.version = 4}).bytecode));
}

void Easel::bind(int width, int height, const std::vector<std::vector<std::uint32_t>>& levels,
                 agal::SamplerState state, int faces) {
  const int levelCount = static_cast<int>(levels.size()) / faces;
  const auto texture =
      std::make_shared<Texture>(Texture{TexelFormat::bgra8, width, height, levelCount, faces});
  for (int i = 0; i < faces * levelCount; ++i) {
    const int level = i % levelCount;
    engine->write(
        texture, i / levelCount, level,
        {TexelFormat::bgra8, texture->levelWidth(level), texture->levelHeight(level), rawBytes(levels[i])});
  }
  draw.samplers = {{0, texture, state}};
}

void Easel::drawTriangles(const std::vector<TestVertex>& corners) {
  std::vector<std::uint16_t> indices(corners.size());
  std::iota(indices.begin(), indices.end(), 0);
  const BufferPtr vertices = bufferOf(*engine, rawBytes(corners));
  Draw call = draw;
  call.streams = {{0, vertices, 8, 0}, {1, vertices, 8, 4}};
  call.indices = bufferOf(*engine, rawBytes(indices));
  call.triangleCount = static_cast<int>(corners.size()) / 3;
  call.vertexConstants.resize(call.program->vertexUsage.constantCount);
  call.fragmentConstants.resize(call.program->fragmentUsage.constantCount);
  engine->draw(target, call);
}

void Easel::cover(float z, Vec4 data, Vec4 across, Vec4 down) {
  const auto corner = [&](float x, float y) {
    TestVertex vertex = {{2 * x - 1, 1 - 2 * y, z, 1}};
    for (int c = 0; c < 4; ++c) vertex.data[c] = data[c] + x * across[c] + y * down[c];
    return vertex;
  };
  drawTriangles({corner(0, 0), corner(1, 0), corner(0, 1), corner(0, 1), corner(1, 0), corner(1, 1)});
}

std::vector<std::uint32_t> Easel::pixels() {
  const Texels texels = engine->read(target.colours[0].texture, 0, 0);
  std::vector<std::uint32_t> words(texels.bytes.size() / 4);
  std::memcpy(words.data(), texels.bytes.data(), texels.bytes.size());
  return words;
}

Vec4 Easel::halves(int x, int y) {
  const std::vector<std::uint32_t> words = pixels();
  Vec4 colour;
  for (int c = 0; c < 4; ++c)
    colour[c] = valueOfHalf(words[2 * (y * target.width() + x) + c / 2] >> (c % 2 * 16) & 0xFFFF);
  return colour;
}

std::vector<EngineOptions> everyEngine() {
  std::vector<EngineOptions> all = {{EngineKind::reference}};
  for (const InstructionSet set : availableInstructionSets()) all.push_back({EngineKind::fast, 2, set});
  return all;
}

}  // namespace s3dref::raster
