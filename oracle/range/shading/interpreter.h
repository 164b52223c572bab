#pragma once

#include <optional>
#include <span>
#include <utility>

#include "oracle/range/shading/sampler.h"
#include "oracle/range/values/arithmetic.h"

// AGAL on intervals.
namespace s3dref::oracle::range {

using Varyings = std::array<Interval4, agal::kMaxVaryings>;
using Samplers = std::array<std::optional<Sampler>, agal::kMaxSamplers>;

// The registers of one vertex or fragment.
struct Invocation {
  std::array<Interval4, agal::kMaxAttributes> attributes;
  std::array<Interval4, agal::kMaxTemporaries> temporaries;
  std::array<Interval4, agal::kMaxColourOutputs> outputs;
  Varyings varyings;
  Interval4 depthOutput;
  Interval4 instanceId;
  Truth discarded = Truth::no;
  bool helper = false;                            // runs only to give its neighbours derivatives
  std::array<Truth, agal::kMaxNesting + 1> runs;  // in each open block
  std::array<Truth, agal::kMaxNesting + 1> entered;
};

class NanTracker;

class Interpreter {
 public:
  Interpreter(const agal::Program& program, std::span<const agal::Vec4> constants, const Samplers& samplers,
              const Arithmetic& arithmetic, bool kilSpoilsDerivatives = false);

  const Arithmetic& arithmetic() const { return arithmetic_; }
  bool takesDerivatives() const { return takesDerivatives_; }

  // On one vertex or pixel or, if it takes derivatives, on the four pixels of a quad.
  void run(std::span<Invocation> group, NanTracker* tracker = nullptr) const;

  Interval4 read(Invocation& one, const agal::Source& source, int row = 0) const;
  // The first and the last that a source may read. If it may read outside them, the last is the lower.
  std::pair<int, int> constantsNamedBy(Invocation& one, const agal::Source& source, int row) const;

 private:
  bool takesDerivative(const agal::Instruction& instruction) const;
  void branch(const agal::Instruction& instruction, Invocation& one, int depth) const;
  Interval4 compute(const agal::Instruction& instruction, Invocation& one, const Steps* steps,
                    const Footprint& footprint) const;
  Steps stepsOf(const agal::Source& source, std::span<Invocation> quad, int depth) const;
  const Interval4& registerOf(Invocation& one, agal::RegisterType type, int number) const;

  const agal::Program& program_;
  std::vector<Interval4> constants_;
  const Samplers& samplers_;
  Arithmetic arithmetic_;
  bool kilSpoilsDerivatives_;
  int temporaryCount_ = 0;
  bool takesDerivatives_ = false;
  std::size_t helpersStopAt_ = 0;  // no derivative depends on this instruction or a later one
};

}  // namespace s3dref::oracle::range
