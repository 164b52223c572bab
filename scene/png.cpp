#include "s3dref/png.h"

#include "scene/image_file.h"
#include "scene/premultiply.h"

namespace s3dref {

BitmapData loadPng(const std::filesystem::path& file) { return scene::premultiplied(scene::readPng(file)); }

void savePng(const std::filesystem::path& file, const BitmapData& image) { scene::writePng(file, image); }

}  // namespace s3dref
