#pragma once

#include <tiny_obj_loader.h>

#include <string_view>
#include <vector>

namespace s3dref::canvas3d {

// The colours, opacity and their maps in an MTL file. Throws ModelError.
std::vector<tinyobj::material_t> parseMaterialLibrary(std::string_view text);

}  // namespace s3dref::canvas3d
