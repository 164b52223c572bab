#pragma once

#include <memory>

#include "agal_vm/hazard.h"
#include "rasterizer/engine.h"

namespace s3dref::raster {

// Hears from the reference engine during a draw, once for each vertex, fragment or sample concerned.
class Observer {
 public:
  virtual ~Observer() = default;

  // Tokens count from 1. Lanes outside the write mask and pixels outside the triangle are not reported.
  virtual void hazard(ProgramType /*program*/, int /*token*/, agal::Hazard /*kind*/) {}
  // The other test order would have left a different depth or stencil value at this pixel.
  virtual void orderMattered(int /*x*/, int /*y*/) {}
};

// A reference engine, which does all its work inside each call. The observer must outlive it.
std::unique_ptr<Engine> makeObservedEngine(Observer& observer);

}  // namespace s3dref::raster
