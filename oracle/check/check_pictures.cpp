#include "oracle/check/check_pictures.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/image/image_file.h"

namespace s3dref::oracle {

void requireCheckable(const BitmapData& image) {
  if (image.width >= 0 && image.height >= 0 &&
      image.pixels.size() == static_cast<std::size_t>(image.width) * image.height) {
    return;
  }
  throw std::invalid_argument(
      fmt::format("a {}x{} image cannot have {} pixels", image.width, image.height, image.pixels.size()));
}

std::string keepPicture(CheckResult& result, const std::filesystem::path& stem, const char* role,
                        const BitmapData& image) {
  if (image.pixels.empty()) return "";
  const std::filesystem::path file = absolute(stem) += fmt::format(".{}.png", role);
  writePng(file, image);
  result.message += fmt::format("\n{:>12}: {}", role, file.string());
  return file.string();
}

}  // namespace s3dref::oracle
