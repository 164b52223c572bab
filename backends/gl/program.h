#pragma once

#include <string>
#include <vector>

#include "backends/gl/device.h"
#include "rasterizer/draw.h"

namespace s3dref::backends::gl {

// A pair of shaders, compiled and linked. For use inside Device::run.
class LinkedProgram {
 public:
  // Leaves it in use. Throws Unsupported, with the driver's log, if it refuses the code.
  LinkedProgram(const std::string& vertexSource, const std::string& fragmentSource);

  GLuint name() const { return program_.name(); }
  // The program must be in use.
  void setConstants(const std::vector<agal::Vec4>& vertex, const std::vector<agal::Vec4>& fragment);

 private:
  struct Constants {
    GLint location = -1;
    std::vector<agal::Vec4> values;

    void set(const std::vector<agal::Vec4>& wanted);
  };

  Object program_{Object::Kind::program};
  Constants vertexConstants_;
  Constants fragmentConstants_;
};

// A program's contents. Programs with the same code share a LinkedProgram.
class ProgramStore : public raster::Contents {
 public:
  static ProgramStore& of(const raster::Program& program) {
    return raster::contentsOf<ProgramStore>(program);
  }
  explicit ProgramStore(const raster::Program& program);

  GLuint name() const { return linked_->name(); }
  // The program must be in use.
  void setConstants(const raster::Draw& draw);

 private:
  std::shared_ptr<LinkedProgram> linked_;
  std::vector<int> packedConstants_;
};

}  // namespace s3dref::backends::gl
