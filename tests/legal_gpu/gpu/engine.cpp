#include "tests/legal_gpu/gpu/engine.h"

#include <cmath>
#include <cstring>
#include <unordered_map>

#include "tests/legal_gpu/gpu/rasterizer.h"

namespace s3dref::test::legal {
namespace {

struct Memory : raster::Contents {
  explicit Memory(const raster::Buffer& buffer) : bytes(buffer.byteCount) {}

  std::vector<std::uint8_t> bytes;
};

std::uint8_t* bytesOf(const raster::BufferPtr& buffer) {
  return raster::contentsOf<Memory>(*buffer).bytes.data();
}

template <class T>
T elementOf(const std::uint8_t* bytes, std::size_t index) {
  T value;
  std::memcpy(&value, bytes + index * sizeof value, sizeof value);
  return value;
}

Vertex shadeVertex(const raster::Draw& draw, const Shader& shader, int index, int instance) {
  Registers registers;
  registers.instance.fill(instance);
  for (const raster::VertexStream& stream : draw.streams) {
    const std::size_t element =
        stream.instancesPerElement > 0 ? instance / stream.instancesPerElement : index;
    const std::uint8_t* bytes =
        bytesOf(stream.buffer) + 4 * (element * stream.strideWords + stream.offsetWords);
    Vector& attribute = registers.attributes[stream.attribute] = {0, 0, 0, 1};
    for (int c = 0; c < 4; ++c) {
      if (stream.format == VertexFormat::bytes4) {
        attribute[c] = shader.alu().round(bytes[c] / 255.0);
      } else if (c < raster::wordCount(stream.format)) {
        attribute[c] = shader.alu().round(elementOf<float>(bytes, c));
      }
    }
  }
  shader.run({&registers, 1});
  return {registers.outputs[0], registers.varyings};
}

class Gpu final : public raster::Engine {
 public:
  explicit Gpu(const Liberties& liberties) : gpu_(liberties) {}

  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    std::ranges::copy(bytes, bytesOf(buffer) + byteOffset);
  }
  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    imageOf(texture).upload(gpu_, face, level, texels);
  }
  void clear(const raster::Target& target, const raster::Clear& values) override {
    Output(gpu_, target).clear(values);
  }

  void draw(const raster::Target& target, raster::Draw call) override {
    for (const raster::SamplerBinding& sampler : call.samplers) imageOf(sampler.texture).settle(gpu_);
    const Shader shader(gpu_, call, ProgramType::vertex);
    Rasterizer rasterizer(gpu_, target, call);
    for (int instance = 0; instance < call.instanceCount; ++instance) {
      std::unordered_map<int, Vertex> shaded;
      const auto vertex = [&](int place) -> const Vertex& {
        const int index = elementOf<std::uint16_t>(bytesOf(call.indices), call.firstIndex + place);
        if (!shaded.contains(index)) shaded[index] = shadeVertex(call, shader, index, instance);
        return shaded[index];
      };
      for (int i = 0; i < 3 * call.triangleCount; i += 3)
        rasterizer.draw({vertex(i), vertex(i + 1), vertex(i + 2)});
    }
  }

  void finish() override {}
  void present(const raster::Target& target) override {
    Image& image = imageOf(target.colours.front().texture);
    image.settle(gpu_);
    image.forgetSamples(0);
    image.depthStencil.clear();
  }

  raster::Texels read(const raster::TexturePtr& texture, int face, int level) override {
    Image& image = imageOf(texture);
    image.settle(gpu_);
    raster::Texels texels = {
        raster::TexelFormat::bgra8, texture->levelWidth(level), texture->levelHeight(level), {}};
    for (int y = 0; y < texels.height; ++y) {
      for (int x = 0; x < texels.width; ++x) {
        for (const int c : {2, 1, 0, 3})
          texels.bytes.push_back(
              static_cast<std::uint8_t>(std::lround(image.texel(face, level, x, y)[c] * 255)));
      }
    }
    return texels;
  }
  std::vector<std::uint32_t> readDepthStencil(const raster::Target& /*target*/) override { return {}; }

 private:
  Liberties gpu_;
};

}  // namespace

std::shared_ptr<raster::Engine> makeGpu(const Liberties& liberties) {
  return std::make_shared<Gpu>(liberties);
}

}  // namespace s3dref::test::legal
