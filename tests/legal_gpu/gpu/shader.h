#pragma once

#include <span>

#include "rasterizer/draw.h"
#include "tests/legal_gpu/gpu/alu.h"

namespace s3dref::test::legal {

using Varyings = std::array<Vector, agal::kMaxVaryings>;

struct Registers {
  std::array<Vector, agal::kMaxAttributes> attributes{};
  std::array<Vector, agal::kMaxTemporaries> temporaries{};
  std::array<Vector, agal::kMaxColourOutputs> outputs{};
  Varyings varyings{};
  Vector depth{};
  Vector instance{};
  bool discarded = false;
  unsigned skipped = 0;  // a bit for each open block, the innermost lowest
};

// One of a draw's two programs.
class Shader {
 public:
  Shader(const Liberties& gpu, const raster::Draw& draw, ProgramType type);

  const Alu& alu() const { return alu_; }
  // On a vertex, or the four pixels of a quad.
  void run(std::span<Registers> group) const;

 private:
  Vector read(Registers& one, const agal::Source& source, int row = 0) const;
  Vector stepOf(std::span<Registers> quad, const agal::Source& source, int pixel, int distance) const;
  Vector sample(const agal::Instruction& instruction, std::span<Registers> group, int pixel) const;
  Vector compute(std::size_t token, std::span<Registers> group, int pixel) const;

  const Liberties& gpu_;
  const raster::Draw& draw_;
  const std::vector<agal::Instruction>& code_;
  Alu alu_;
  std::vector<Vector> constants_;
};

}  // namespace s3dref::test::legal
