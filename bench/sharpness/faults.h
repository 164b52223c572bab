#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "oracle/suspects/tampering.h"

// Mistakes that a renderer of Stage3D might make, to be put in front of a correct one.
namespace s3dref::sharpness {

struct Fault {
  Fault(std::string description, oracle::EngineFilter engineFilter)
      : name(std::move(description)), filter(std::move(engineFilter)) {}
  Fault(std::string description, oracle::Tampering tampering)
      : Fault(std::move(description), oracle::filterFor(std::move(tampering))) {}

  std::string name;
  oracle::EngineFilter filter;
};

std::vector<Fault> geometryFaults();
std::vector<Fault> outputFaults();
std::vector<Fault> textureFaults();
std::vector<Fault> programFaults();

// A part of a draw's state arrives one draw late. Each engine gets its own copy of what is remembered.
template <class Part>
oracle::Tampering lagging(Part raster::Draw::*part) {
  return oracle::ofDraws([part, last = std::optional<Part>()](raster::Draw& draw) mutable {
    const std::optional<Part> earlier = std::exchange(last, draw.*part);
    if (!earlier) return;
    if constexpr (std::ranges::range<Part>) {
      std::copy_n(earlier->begin(), std::min(earlier->size(), (draw.*part).size()), (draw.*part).begin());
    } else {
      draw.*part = *earlier;
    }
  });
}

// Of the value that vertex or fragment programs put out; see oracle::editOutput.
oracle::Tampering ofOutput(ProgramType type, const char* code, agal::Vec4 constant = {});

template <class Wrapper>
std::shared_ptr<raster::Engine> wrappedIn(std::shared_ptr<raster::Engine> engine) {
  return std::make_shared<Wrapper>(std::move(engine));
}

}  // namespace s3dref::sharpness
