#pragma once

#include <functional>
#include <span>

#include "agal_vm/hazard.h"
#include "agal_vm/program.h"

// The plain interpreter: one instruction at a time, straight from the decoded program.
namespace s3dref::agal {

using Varyings = std::array<Vec4, kMaxVaryings>;

// The registers of one vertex or fragment.
struct Invocation {
  std::array<Vec4, kMaxAttributes> attributes{};
  std::array<Vec4, kMaxTemporaries> temporaries{};
  std::array<Vec4, kMaxColourOutputs> outputs{};
  Varyings varyings{};
  Vec4 depthOutput{};
  Vec4 instanceId{};
  bool discarded = false;
  bool helper = false;  // runs only to give its neighbours derivatives

  // Any register but a constant or a sampler.
  Vec4& variable(RegisterType type, int number);
};

// One value for each pixel of a 2x2 quad: top left, top right, bottom left, bottom right.
using QuadValues = std::array<Vec4, 4>;

struct Environment {
  std::span<const Vec4> constants;
  // A vertex's coordinates are given four times.
  std::function<QuadValues(const Sampler&, const QuadValues& coordinates)> sample = nullptr;
  std::function<void(int token, Hazard)> onHazard = nullptr;
  // After each instruction, for each invocation that ran it. `place` is its position in the group.
  std::function<void(int token, int place, Invocation&)> onStep = nullptr;
};

// Runs a valid program on one vertex, or on the four pixels of a quad in lockstep.
void run(const Program& program, const Environment& environment, std::span<Invocation> group);

}  // namespace s3dref::agal
