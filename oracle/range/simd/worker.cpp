#include "oracle/range/simd/programs/vertex_shader.h"
#include "oracle/range/simd/tiles/tile_painter.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)
namespace {

class SimdWorker final : public Worker {
 public:
  void shade(const Stroke& stroke, int instance, std::span<const std::uint16_t> indices,
             Vertex* vertices) override {
    vertices_.shade(stroke, instance, indices, vertices);
  }
  void paint(const Pass& pass, int tile) override { tiles_.paint(pass, tile); }

  std::vector<Interval> evaluate(const Plan& plan, const Stroke& stroke,
                                 std::span<const Interval> inputs) override {
    Runner runner;
    runner.bind(stroke, plan, stroke.draw.vertexConstants, stroke.screen.allowed.vertexFormat);
    for (std::size_t i = 0; i < inputs.size(); ++i)
      runner[plan.inputs[i]] = {static_cast<float>(inputs[i].lo), static_cast<float>(inputs[i].hi)};
    runner.run(plan.all, lanesIn(1));
    std::vector<Interval> outputs(plan.graph.outputs.size());
    for (std::size_t i = 0; i < outputs.size(); ++i) outputs[i] = intervalOf(runner.output(i), 0);
    return outputs;
  }

 private:
  VertexShader vertices_;
  TilePainter tiles_;
};

}  // namespace

std::unique_ptr<Worker> makeOwnWorker() { return std::make_unique<SimdWorker>(); }

S3DREF_END_LANE_CODE
