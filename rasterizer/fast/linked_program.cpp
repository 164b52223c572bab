#include "rasterizer/fast/linked_program.h"

namespace s3dref::raster::fast {

LinkedProgram::LinkedProgram(const Program& program) {
  std::vector<agal::Port> ports;
  const auto wantOutput = [&](int number) {
    for (int c = 0; c < 4; ++c) ports.push_back({{agal::RegisterType::output, number}, c});
  };

  for (int i = 0; i < static_cast<int>(program.fragmentUsage.colourOutputs.count()); ++i) wantOutput(i);
  if (program.fragmentUsage.writesDepth) ports.push_back({{agal::RegisterType::depthOutput, 0}, 0});
  fragment = agal::compileForBatches(program.fragment, ports);

  ports.clear();
  wantOutput(0);
  for (const agal::BatchInput& input : fragment.inputs) ports.push_back(input.port);
  vertex = agal::compileForBatches(program.vertex, ports);
}

}  // namespace s3dref::raster::fast
