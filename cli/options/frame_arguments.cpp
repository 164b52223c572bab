#include "cli/options/frame_arguments.h"

#include <fmt/format.h>

#include <stdexcept>

namespace s3dref::cli {

void declareFrame(Arguments& arguments, std::optional<int>& frame, bool* all) {
  const auto accept = [&frame, all](const std::string& given) {
    if (all != nullptr) *all = given == "all";
    if (given == "last" || (all != nullptr && *all)) return;
    if (given.find_first_not_of("0123456789") == std::string::npos) {
      frame = static_cast<int>(parseInteger(given, 0, std::numeric_limits<int>::max()));
    } else {
      throw std::invalid_argument(fmt::format("'{}' is not a frame's number{}", given,
                                              all != nullptr ? ", 'last' or 'all'" : " or 'last'"));
    }
  };
  arguments.add(
      "--frame", all != nullptr ? "N|last|all" : "N|last",
      all != nullptr && *all ? "Frames count from 0 (default all)" : "Frames count from 0 (default last)",
      accept);
}

void declareOrigin(Arguments& arguments, oracle::RangeRules& rules) {
  arguments.add("--origin", "X,Y", "Where the frame starts in the image, which may then have any size",
                [&rules](const std::string& given) {
                  std::tie(rules.originX, rules.originY) = parsePixel(given, -1'000'000);
                  rules.allowOtherSize = true;
                });
}

std::pair<int, int> parsePixel(const std::string& text, int least) {
  const std::vector<std::string> fields = splitAtCommas(text);
  if (fields.size() != 2) throw std::invalid_argument(fmt::format("'{}' is not X,Y", text));
  const auto field = [&](int at) { return static_cast<int>(parseInteger(fields[at], least, 1'000'000)); };
  return {field(0), field(1)};
}

}  // namespace s3dref::cli
