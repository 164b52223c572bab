#pragma once

#include "oracle/range/pass.h"
#include "oracle/range/simd/programs/narrower.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

// AGAL on ranges, for a vector of vertices or of quads' pixels.
class Runner {
 public:
  void bind(const Stroke& stroke, const Plan& plan, std::span<const agal::Vec4> constants,
            const FloatFormat& format);

  const Plan& plan() const { return *plan_; }
  const Arithmetic& arithmetic() const { return *arithmetic_; }
  const BoundTexture& textureOf(const agal::Node& tex) const {
    return stroke_->textures[plan_->graph.samplers[tex.detail].number];
  }
  Ranges& operator[](int node) { return values_[node]; }
  // Of a stepped input: without the errors that a quad's pixels share.
  Ranges& forSteps(int node) { return forSteps_[node]; }
  const Ranges& output(std::size_t index) const { return values_[plan_->graph.outputs[index]]; }

  // The route's inputs must have been set. Lanes that are not wanted may give anything.
  void run(const Route& route, Mask wanted);
  // One node again, from its operands.
  void compute(int index);

  // While this is set, each ddx and ddy takes in the value that it has there, by node.
  const Ranges* otherDerivatives = nullptr;
  bool pinsLevelOfDetail = false;

 private:
  Ranges derivativeOf(int index) const;
  void readIndirectly(const agal::Node& node, Ranges* parts) const;
  void sample(const agal::Node& node, Ranges* parts) const;

  const Stroke* stroke_ = nullptr;
  const Plan* plan_ = nullptr;
  std::span<const agal::Vec4> constants_;
  std::optional<Arithmetic> arithmetic_;
  std::vector<Ranges> values_;
  std::vector<Ranges> forSteps_;
  std::uint32_t wantedLanes_ = 0;
  Narrower narrower_;
};

S3DREF_END_LANE_CODE
