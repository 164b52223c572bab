#pragma once

#include <functional>
#include <string>
#include <vector>

#include "bench/workloads.h"
#include "conform/random/dice.h"
#include "conform/random/scene_text.h"

namespace s3dref::bench {

using Lines = std::vector<std::string>;

enum class Opacity : std::uint8_t { opaque, translucent };

struct Geometry {
  std::string vertices;
  std::string indices;
  std::vector<int> layout;  // floats in each attribute
};

// The steps that workloads are written in. Strings stand for resources.
class WorkloadScene : public conform::SceneText {
 public:
  WorkloadScene(std::string_view name, const WorkloadSize& wantedSize);

  std::vector<float> randomNumbers(int count, float least, float most);

  std::string program(const Lines& vertex, const Lines& fragment);
  Geometry geometry(const std::vector<int>& layout, const std::vector<float>& vertices,
                    const std::vector<std::uint16_t>& indices);
  Geometry screenQuad();  // positions, and coordinates from 0 to 1
  std::string texture(int side, Opacity opacity);
  std::string screenTexture();

  // Clears, draws and presents each frame.
  void addFrames(const std::function<void(float time)>& drawFrame);
  void renderTo(const std::string& texture);
  void use(const std::string& program);
  void sample(int slot, const std::string& texture);  // an empty string unbinds
  void constants(const char* programType, const std::vector<float>& values);
  void draw(const Geometry& geometry, int firstTriangle = 0, int triangleCount = -1);

  const WorkloadSize size;

 private:
  conform::Dice dice_{1};
  std::string boundVertices_;
};

}  // namespace s3dref::bench
