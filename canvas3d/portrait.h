#pragma once

#include <filesystem>

#include "s3dref/bitmap_data.h"
#include "s3dref/engine_options.h"

namespace s3dref::canvas3d {

struct Portrait {
  std::filesystem::path model;
  std::filesystem::path texture = {};  // a PNG file; empty for none
  int width = 512;
  int height = 512;
  double yaw = -30;  // in degrees, about y and then about x
  double pitch = 20;
  EngineOptions engine = {};
};

// The whole model, whatever its size and place, lit from the viewer's upper left. Throws scene::FileError.
BitmapData drawPortrait(const Portrait& portrait);

}  // namespace s3dref::canvas3d
