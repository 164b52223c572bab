#include "s3dref/png.h"

#include "base/image/image_file.h"
#include "base/image/premultiply.h"

namespace s3dref {

BitmapData loadPng(const std::filesystem::path& file) { return premultiplied(readPng(file)); }

void savePng(const std::filesystem::path& file, const BitmapData& image) { writePng(file, image); }

}  // namespace s3dref
