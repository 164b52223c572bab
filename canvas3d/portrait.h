#pragma once

#include <filesystem>

#include "base/limits.h"
#include "canvas3d/model/materials.h"
#include "s3dref/bitmap_data.h"
#include "s3dref/engine_options.h"

namespace s3dref::canvas3d {

struct Portrait {
  std::filesystem::path model;
  std::filesystem::path texture = {};  // for every face, in place of the model's materials
  int width = 512;
  int height = 512;
  double yaw = -30;  // in degrees, about y and then about x
  double pitch = 20;
  EngineOptions engine = {};
  Warn warn;
  Limits limits = {};
};

// The whole model, whatever its size and place, lit from the viewer's upper left. Throws scene::FileError.
BitmapData drawPortrait(const Portrait& portrait);

}  // namespace s3dref::canvas3d
