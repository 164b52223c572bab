#include "stage3d/atf/description.h"

#include <set>

#include "s3dref/enum_names.h"

namespace s3dref::stage3d::atf {

Description describe(Bytes file) {
  const Header header = readHeader(file);
  Description description{header, checkHeader(header), {}};
  const bool image = description.format.coding == Coding::image;
  for (const BlockFamily family :
       {BlockFamily::dxt, BlockFamily::etc1, BlockFamily::etc2, BlockFamily::pvrtc}) {
    std::set<int> levels;
    std::size_t bytes = 0;
    for (const StoredLevel& level : storedLevels(file, family)) {
      levels.insert(level.level);
      for (const Bytes record : level.records) bytes += record.size();
    }
    if (bytes > 0) {
      description.encodings.push_back(
          {image ? "jpegxr" : s3dref::nameOf(family), {levels.begin(), levels.end()}, bytes});
    }
    if (image) break;
  }
  return description;
}

}  // namespace s3dref::stage3d::atf
