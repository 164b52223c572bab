#pragma once

#include "agal_vm/batch/graph.h"
#include "oracle/range/values/interval.h"
#include "rasterizer/resources.h"

// Programs as the range engine runs them. Values are known by their nodes' numbers.
namespace s3dref::oracle::range {

// What must be computed to get some nodes, in order.
struct Route {
  std::vector<int> inputs;  // places in Plan::inputs
  std::vector<int> steps;
};

// The nodes through which a value is followed back, last first, and those at which that stops.
struct Ancestry {
  std::vector<int> followed;
  std::vector<int> sources;
  float leastWidth = 0;  // that is worth it, as a share of the value or of 1
};

struct Plan {
  Plan(agal::Graph whole, float leastOutputWidth);

  Route routeTo(std::span<const int> nodes) const;
  const agal::Port& portOf(int input) const { return graph.inputs[graph.nodes[inputs[input]].detail]; }

  agal::Graph graph;
  std::vector<int> uniforms;  // those that are needed, in order
  std::vector<int> inputs;
  Route all;
  std::vector<bool> isSteppedInput;  // by node: an input of which a derivative is taken

  // By node. The values that it is nearly a linear function of, if there are such.
  std::vector<std::vector<int>> parents;
  // By node. Empty unless its width matters and one error reaches it by two ways, which intervals forget.
  std::vector<Ancestry> ancestries;
};

struct Plans {
  // Unless its colours are shown, they may hold packed numbers, of which every level matters.
  Plans(const raster::Program& program, std::bitset<agal::kMaxSamplers> withSteps, bool isShown);

  Plan fragment;  // gives each colour output's four components, then any depth
  Plan vertex;    // gives the position, then the fragment plan's inputs
  Route toColours;
  Route toTests;  // the depth and the discard
  Route toDerivatives;
  std::vector<int> derivatives;
  bool helpersMatter = false;          // a derivative is of more than a varying
  std::array<std::uint64_t, 3> codes;  // the identity of what decides positions, by Invariance
};

// The first and the last constant that an indirect read may name. If it may read outside the `count` that
// there are, the last is the lower.
std::pair<int, int> constantsNamedBy(Interval index, int offset, int count);

}  // namespace s3dref::oracle::range
