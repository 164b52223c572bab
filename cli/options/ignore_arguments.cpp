#include "cli/options/ignore_arguments.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/image/image_file.h"

namespace s3dref::cli {
namespace {

raster::PixelRect parsePixelRect(const std::string& text) {
  const std::vector<std::string> fields = splitAtCommas(text);
  if (fields.size() != 4) throw std::invalid_argument(fmt::format("'{}' is not X,Y,WIDTH,HEIGHT", text));
  constexpr int kMost = 1'000'000'000;
  const auto field = [&](int at, int least) {
    return static_cast<int>(parseInteger(fields[at], least, kMost));
  };
  return raster::PixelRect::sized(field(0, -kMost), field(1, -kMost), field(2, 0), field(3, 0));
}

}  // namespace

void declareIgnoredArea(Arguments& arguments, harness::IgnoredArea& area, const Limits& limits) {
  arguments
      .add("--ignore", "X,Y,W,H", "Leave out a rectangle; may be repeated",
           [&area](const std::string& given) { area.rectangles.push_back(parsePixelRect(given)); })
      .repeatable = true;
  arguments.add("--mask", "PNG", "Leave out what is painted in it, on black or on transparency",
                [&area, &limits](const std::string& given) { area.mask = readImage(given, limits); });
}

}  // namespace s3dref::cli
