#include "cli/options/snapshot_arguments.h"

#include <stdexcept>

namespace s3dref::cli {

void declareSnapshot(Arguments& arguments, oracle::SnapshotRequest& request) {
  constexpr int kMost = std::numeric_limits<int>::max();
  arguments.add("--after-draw", "N", "Stop after this draw of the frame, counting from 0",
                [&](const std::string& given) { request.afterDraw = parseInteger(given, 0, kMost); });
  arguments.add("--after-call", "N", "Stop after this call, as messages number it",
                [&](const std::string& given) { request.afterCall = parseInteger(given, 0, kMost); });
  arguments.choice("--buffer", {"colour", "depth", "stencil"}, "Which buffer to show (default colour)",
                   [&](std::size_t index) { request.plane = static_cast<oracle::Plane>(index); });
  arguments.text("--texture", request.texture, "Show this texture instead").valueName = "ID";
  arguments.integer("--face", request.face, "The side of that cube texture (default 0)", 0, 5);
  arguments.integer("--level", request.level, "The mipmap level of that texture (default 0)", 0, 31);
}

void checkSnapshot(const oracle::SnapshotRequest& request, bool choosesFrames) {
  if (request.afterCall && (request.afterDraw || choosesFrames)) {
    throw std::invalid_argument("--after-call names one moment, so it takes no --after-draw or --frame");
  }
  if (request.texture.empty() && (request.face != 0 || request.level != 0)) {
    throw std::invalid_argument("--face and --level need --texture");
  }
  if (request.level != 0 && request.plane != oracle::Plane::colour) {
    throw std::invalid_argument("only level 0 has depth and stencil");
  }
}

}  // namespace s3dref::cli
