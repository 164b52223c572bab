#include "bench/micro/rig.h"

#include <benchmark/benchmark.h>

#include <algorithm>

#include "agal_vm/bytecode.h"
#include "conform/random/dice.h"
#include "s3dref/agal.h"

namespace s3dref::bench {
namespace {

agal::Program assembleForRig(ProgramType type, std::string code) {
  std::replace(code.begin(), code.end(), ';', '\n');
  return agal::decode(assembleAgal(type, code, {.version = 2}).bytecode);
}

raster::TexturePtr makeRigTexture(int side, int levelCount, int faceCount) {
  return std::make_shared<raster::Texture>(
      raster::Texture{raster::TexelFormat::bgra8, side, side, levelCount, faceCount});
}

}  // namespace

void Rig::add(const std::string& name, const EnginePtr& engine, const std::function<void(Rig&)>& setUp) {
  const auto run = [engine, setUp](benchmark::State& state) {
    Rig rig(*engine);
    setUp(rig);
    rig.link();
    const auto frame = [&] {
      engine->clear(rig.target, {std::array{0.2, 0.4, 0.6, 1.0}, 1.0F, std::uint8_t{0}});
      if (rig.call.triangleCount > 0) engine->draw(rig.target, rig.call);
      engine->present(rig.target);
    };
    frame();
    while (state.KeepRunning()) frame();
    state.SetItemsProcessed(state.iterations() * rig.itemCount);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMicrosecond);
}

Rig::Rig(raster::Engine& engine) : engine_(engine) {
  target.colours = {{makeRigTexture(kSide, 1, 1)}};
  call.scissor = {0, 0, kSide, kSide};
  call.depthStencil.order = TestOrder::gpu;
  setGrid(1);
  itemCount = std::int64_t{kSide} * kSide;
}

template <class Word>
raster::BufferPtr Rig::makeBuffer(const std::vector<Word>& words) {
  const auto buffer = std::make_shared<raster::Buffer>(raster::Buffer{words.size() * sizeof(Word)});
  engine_.write(buffer, 0, {reinterpret_cast<const std::uint8_t*>(words.data()), buffer->byteCount});
  return buffer;
}

void Rig::setGrid(int cells) {
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (int row = 0; row <= cells; ++row) {
    for (int column = 0; column <= cells; ++column) {
      const float u = static_cast<float>(column) / static_cast<float>(cells);
      const float v = static_cast<float>(row) / static_cast<float>(cells);
      vertices.insert(vertices.end(), {2 * u - 1, 1 - 2 * v, 0.25F + u / 2, u, v, 0.25F + u * v, 1 - u / 2});
      if (row == 0 || column == 0) continue;
      const int last = row * (cells + 1) + column;
      for (const int back : {cells + 2, cells + 1, 0, cells + 2, 0, 1}) indices.push_back(last - back);
    }
  }
  const raster::BufferPtr buffer = makeBuffer(vertices);
  call.streams = {{0, buffer, 7, 0, VertexFormat::float3}, {1, buffer, 7, 3, VertexFormat::float4}};
  call.indices = makeBuffer(indices);
  call.triangleCount = 2 * cells * cells;
  itemCount = call.triangleCount;
}

void Rig::setTexture(agal::SamplerState state, int side, int faceCount) {
  conform::Dice dice(1);
  const raster::TexturePtr texture = makeRigTexture(side, raster::fullChainLength(side, side), faceCount);
  for (int face = 0; face < faceCount; ++face) {
    for (int level = 0; level < texture->levelCount; ++level) {
      raster::Texels texels = raster::blankTexels(texture->format, side >> level, side >> level);
      for (std::uint8_t& byte : texels.bytes) byte = dice.below(256);
      engine_.write(texture, face, level, std::move(texels));
    }
  }
  call.samplers = {{0, texture, state}};
}

void Rig::link() {
  call.program = std::make_shared<raster::Program>(assembleForRig(ProgramType::vertex, vertexCode_),
                                                   assembleForRig(ProgramType::fragment, fragmentCode_));
  const agal::Vec4 everyday{0.9F, 0.7F, 0.5F, 0.6F};
  call.vertexConstants.resize(call.program->vertexUsage.constantCount, everyday);
  call.fragmentConstants.resize(call.program->fragmentUsage.constantCount, everyday);
}

}  // namespace s3dref::bench
