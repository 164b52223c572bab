#pragma once

#include <vector>

#include "stage3d/atf/container.h"

namespace s3dref::stage3d::atf {

// One encoding of the picture that a file holds.
struct Encoding {
  std::string_view name;    // a family of blocks, or "jpegxr"
  std::vector<int> levels;  // those that some face has
  std::size_t bytes = 0;
};

struct Description {
  Header header;
  Format format;
  std::vector<Encoding> encodings;
};

// Reads the header and the lengths of the records, and decodes nothing.
Description describe(Bytes file);

}  // namespace s3dref::stage3d::atf
