#include "bench/workload_scene.h"

#include <fmt/format.h>

#include <numeric>

namespace s3dref::bench {

using conform::Argument;

WorkloadScene::WorkloadScene(std::string_view name, const WorkloadSize& wantedSize)
    : SceneText(fmt::format("The {} workload", name), "baseline", "gpu"), size(wantedSize) {
  set("enableErrorChecking", true);  // a dropped draw must not pass for a fast one
}

std::vector<float> WorkloadScene::randomNumbers(int count, float least, float most) {
  std::vector<float> numbers(count);
  for (float& number : numbers) number = dice_.real(least, most);
  return numbers;
}

std::string WorkloadScene::program(const Lines& vertex, const Lines& fragment) {
  std::string id = create("Program");
  callOn(id, "upload", {Argument::agal(vertex, "vertex", 1), Argument::agal(fragment, "fragment", 1)});
  return id;
}

Geometry WorkloadScene::geometry(const std::vector<int>& layout, const std::vector<float>& vertices,
                                 const std::vector<std::uint16_t>& indices) {
  const int stride = std::accumulate(layout.begin(), layout.end(), 0);
  const std::size_t count = vertices.size() / stride;
  Geometry made{create("VertexBuffer", {count, stride}), create("IndexBuffer", {indices.size()}), layout};
  callOn(made.vertices, "uploadFromByteArray", {Argument::words(vertices), 0, 0, count});
  callOn(made.indices, "uploadFromByteArray", {Argument::words(indices), 0, 0, indices.size()});
  return made;
}

Geometry WorkloadScene::screenQuad() {
  return geometry({2, 2}, {-1, 1, 0, 0, 1, 1, 1, 0, 1, -1, 1, 1, -1, -1, 0, 1}, {0, 1, 2, 0, 2, 3});
}

// A speckled chequerboard of 8 by 8 squares, with all its levels.
std::string WorkloadScene::texture(int side, Opacity opacity) {
  std::string id = create("Texture", {side, side, "bgra", false});
  for (int level = 0, width = side; width > 0; ++level, width /= 2) {
    std::vector<std::uint8_t> bytes;
    for (int texel = 0; texel < width * width; ++texel) {
      const bool light = (texel % width * 8 / width + texel / width * 8 / width) % 2 == 0;
      const int alpha = opacity == Opacity::opaque ? 255 : dice_.between(96, 224);
      for (int channel = 0; channel < 3; ++channel) {
        bytes.push_back(alpha * ((light ? 190 : 40 + 50 * channel) + dice_.below(64)) / 255);
      }
      bytes.push_back(alpha);
    }
    callOn(id, "uploadFromByteArray", {Argument::bytes(bytes), 0, level});
  }
  return id;
}

std::string WorkloadScene::screenTexture() {
  return create("RectangleTexture", {size.width, size.height, "bgra", true});
}

void WorkloadScene::addFrames(const std::function<void(float time)>& drawFrame) {
  for (int frame = 0; frame < size.frames; ++frame) {
    call("clear", {0.1F, 0.1F, 0.15F});
    drawFrame(0.3F * static_cast<float>(frame));
    call("present");
  }
}

void WorkloadScene::renderTo(const std::string& texture) {
  call("setRenderToTexture", {Argument::ref(texture)});
  call("clear");
}

void WorkloadScene::use(const std::string& program) { call("setProgram", {Argument::ref(program)}); }

void WorkloadScene::sample(int slot, const std::string& texture) {
  call("setTextureAt", {slot, texture.empty() ? Argument(nullptr) : Argument::ref(texture)});
}

void WorkloadScene::constants(const char* programType, const std::vector<float>& values) {
  call("setProgramConstantsFromVector", {programType, 0, values});
}

void WorkloadScene::draw(const Geometry& geometry, int firstTriangle, int triangleCount) {
  if (boundVertices_ != geometry.vertices) {
    boundVertices_ = geometry.vertices;
    int attribute = 0;
    int offset = 0;
    for (const int floats : geometry.layout) {
      const std::string format = fmt::format("float{}", floats);
      call("setVertexBufferAt", {attribute++, Argument::ref(geometry.vertices), offset, format.c_str()});
      offset += floats;
    }
  }
  call("drawTriangles", {Argument::ref(geometry.indices), 3 * firstTriangle, triangleCount});
}

}  // namespace s3dref::bench
