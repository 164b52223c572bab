#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "conform/bench/workloads.h"
#include "conform/random/dice.h"
#include "scene/model/script_builder.h"

namespace s3dref::conform {

using TextureRef = calls::Ref<TextureBase>;
using Lines = std::vector<std::string>;

enum class Opacity : std::uint8_t { opaque, translucent };

struct Geometry {
  calls::Ref<VertexBuffer3D> vertices;
  calls::Ref<IndexBuffer3D> indices;
  std::vector<int> layout;  // floats in each attribute
  int triangleCount = 0;
};

// The steps that workloads are written in.
class WorkloadScene : public scene::ScriptBuilder {
 public:
  WorkloadScene(std::string_view name, const WorkloadSize& wantedSize);

  std::vector<float> randomNumbers(int count, float least, float most);

  Geometry geometry(const std::vector<int>& layout, const std::vector<float>& vertices,
                    const std::vector<std::uint16_t>& indices);
  Geometry screenQuad();  // positions, and coordinates from 0 to 1
  TextureRef texture(int side, Opacity opacity);
  TextureRef screenTexture();

  // Clears, draws and presents each frame.
  void addFrames(const std::function<void(float time)>& drawFrame);
  void renderTo(TextureRef texture);
  void use(calls::Ref<Program3D> program);
  void sample(int slot, TextureRef texture);  // none unbinds
  void constants(ProgramType programType, const std::vector<float>& values);
  void draw(const Geometry& geometry, int firstTriangle = 0, std::optional<int> triangleCount = std::nullopt);

  const WorkloadSize size;

 private:
  Dice dice_{1};
  int boundVertices_ = -1;
};

}  // namespace s3dref::conform
