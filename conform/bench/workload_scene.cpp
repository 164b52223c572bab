#include "conform/bench/workload_scene.h"

#include <fmt/format.h>

#include <numeric>

namespace s3dref::conform {

WorkloadScene::WorkloadScene(std::string_view name, const WorkloadSize& wantedSize)
    : ScriptBuilder(fmt::format("The {} workload", name), Profile::baseline, TestOrder::gpu),
      size(wantedSize) {
  add(calls::EnableErrorChecking{true});  // a dropped draw must not pass for a fast one
}

std::vector<float> WorkloadScene::randomNumbers(int count, float least, float most) {
  std::vector<float> numbers(count);
  for (float& number : numbers) number = dice_.real(least, most);
  return numbers;
}

Geometry WorkloadScene::geometry(const std::vector<int>& layout, const std::vector<float>& vertices,
                                 const std::vector<std::uint16_t>& indices) {
  const int stride = std::accumulate(layout.begin(), layout.end(), 0);
  const auto count = static_cast<int>(vertices.size() / stride);
  const auto indexCount = static_cast<int>(indices.size());
  Geometry made{create(calls::CreateVertexBuffer{count, stride}),
                create(calls::CreateIndexBuffer{indexCount}), layout, indexCount / 3};
  add(made.vertices, calls::UploadVertexBytes{calls::bytesOf<float>(vertices), 0, 0, count});
  add(made.indices, calls::UploadIndexBytes{calls::bytesOf<std::uint16_t>(indices), 0, 0, indexCount});
  return made;
}

Geometry WorkloadScene::screenQuad() {
  return geometry({2, 2}, {-1, 1, 0, 0, 1, 1, 1, 0, 1, -1, 1, 1, -1, -1, 0, 1}, {0, 1, 2, 0, 2, 3});
}

// A speckled chequerboard of 8 by 8 squares, with all its levels.
TextureRef WorkloadScene::texture(int side, Opacity opacity) {
  const TextureRef id = create(calls::CreateTexture{side, side, TextureFormat::bgra, false});
  for (int level = 0, width = side; width > 0; ++level, width /= 2) {
    BitmapData bitmap(width, width);
    for (int texel = 0; texel < width * width; ++texel) {
      const bool light = (texel % width * 8 / width + texel / width * 8 / width) % 2 == 0;
      const int alpha = opacity == Opacity::opaque ? 255 : dice_.between(96, 224);
      std::uint32_t argb = alpha;
      for (int channel = 0; channel < 3; ++channel)
        argb = argb << 8 | alpha * ((light ? 190 : 140 - 50 * channel) + dice_.below(64)) / 255;
      bitmap.pixels[texel] = argb;
    }
    add(id, calls::UploadBitmap{&bitmap, level});
  }
  return id;
}

TextureRef WorkloadScene::screenTexture() {
  return create(calls::CreateRectangleTexture{size.width, size.height, TextureFormat::bgra, true});
}

void WorkloadScene::addFrames(const std::function<void(float time)>& drawFrame) {
  for (int frame = 0; frame < size.frames; ++frame) {
    add(calls::Clear{0.1, 0.1, 0.15});
    drawFrame(0.3F * static_cast<float>(frame));
    add(calls::Present{});
  }
}

void WorkloadScene::renderTo(TextureRef texture) {
  add(calls::SetRenderToTexture{texture});
  add(calls::Clear{});
}

void WorkloadScene::use(calls::Ref<Program3D> program) { add(calls::SetProgram{program}); }

void WorkloadScene::sample(int slot, TextureRef texture) { add(calls::SetTextureAt{slot, texture}); }

void WorkloadScene::constants(ProgramType programType, const std::vector<float>& values) {
  add(calls::SetConstants{programType, 0, values});
}

void WorkloadScene::draw(const Geometry& geometry, int firstTriangle, std::optional<int> triangleCount) {
  if (boundVertices_ != geometry.vertices.index) {
    boundVertices_ = geometry.vertices.index;
    int attribute = 0;
    int offset = 0;
    for (const int floats : geometry.layout) {
      using enum VertexFormat;
      const VertexFormat format = std::array{float1, float2, float3, float4}.at(floats - 1);
      add(calls::SetVertexBufferAt{attribute++, geometry.vertices, offset, format});
      offset += floats;
    }
  }
  // With no count, Ruffle would draw nothing.
  add(calls::DrawTriangles{geometry.indices, 3 * firstTriangle,
                           triangleCount.value_or(geometry.triangleCount)});
}

}  // namespace s3dref::conform
