#include "oracle/range/geometry/vertex.h"

#include "oracle/range/values/identity.h"

namespace s3dref::oracle::range {

// Each program is compiled by itself, so only exact values are the same in all.
void identify(Vertex& vertex, const Interval4& finest, std::uint64_t program) {
  const auto ofPair = [&](int first) {
    const bool exact = vertex.clip[first].isPoint() && vertex.clip[first + 1].isPoint();
    return identityOf(finest[first], finest[first + 1], exact ? 0 : program);
  };
  vertex.depthIdentity = ofPair(2);
  vertex.identity = identityOf({ofPair(0), vertex.depthIdentity});
  vertex.isAtFarPlane = finest[2] == finest[3];
}

void place(Vertex& vertex, const std::array<Interval, 2>& pixels, const Screen& screen) {
  const auto& [x, y, z, w] = vertex.clip;
  vertex.isDefined = x.isFinite() && y.isFinite() && z.isFinite() && w.isFinite();
  if (!vertex.isDefined) return;

  const double sideways = std::max(x.size(), y.size());
  vertex.isProjected = w.lo > 0x1p-90 && w.hi < 0x1p90 && sideways <= 2 * w.lo;
  vertex.mayBeClipped = sideways > w.lo || z.lo < 0 || (z.hi > w.lo && !vertex.isAtFarPlane);
  if (!vertex.isProjected) return placeHomogeneously(vertex, screen);
  vertex.point = {pixels[0].middle(), pixels[1].middle(), 1};
  vertex.error = {pixels[0].radius(), pixels[1].radius()};
}

void placeHomogeneously(Vertex& vertex, const Screen& screen) {
  const auto& [x, y, z, w] = vertex.clip;
  const Interval across = scaled(w + x, screen.width / 2.0);
  const Interval down = scaled(w - y, screen.height / 2.0);
  vertex.isProjected = false;
  vertex.mayBeClipped = true;
  vertex.point = {across.middle(), down.middle(), w.middle()};
  vertex.error = {across.radius() + w.radius() * screen.width, down.radius() + w.radius() * screen.height};
}

}  // namespace s3dref::oracle::range
