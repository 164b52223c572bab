#include "oracle/range/painter.h"

#include <utility>

#include "rasterizer/rules/blending.h"

namespace s3dref::oracle::range {

namespace {

// Only the back buffer's notes are read, and it holds levels of 255.
bool isUnjudged(const ColourRange& colour) {
  int width = 0;
  for (int c = 0; c < 4; ++c) width = std::max(width, colour.hi[c] - colour.lo[c]);
  return width > kWidestJudgedRange;
}

}  // namespace

Painter::Painter(const Stroke& stroke)
    : stroke_(stroke),
      usage_(stroke.draw.program->fragmentUsage),
      target_(stroke.canvas.target()),
      blender_{stroke.draw.blend, target_.format(), stroke.allowed.colourTolerance},
      cursor_(stroke.canvas) {}

void Painter::paint(const Triangle& triangle, int top, int bottom) {
  const raster::PixelRect& bounds = triangle.bounds();
  const int lines = stroke_.draw.fillMode == FillMode::wireframe ? 3 : 1;
  for (int y = std::max(top, bounds.top & ~1); y < std::min(bottom, bounds.bottom); y += 2) {
    int left = bounds.right;
    int right = bounds.left;
    for (const std::array<int, 2> columns : {triangle.columnsIn(y), triangle.columnsIn(y + 1)}) {
      if (columns[0] >= columns[1]) continue;
      left = std::min(left, columns[0]);
      right = std::max(right, columns[1]);
    }
    for (int x = left & ~1; x < right; x += 2) {
      for (int line = 0; line < lines; ++line) paintQuad(triangle, x, y, line);
    }
  }
}

void Painter::paintQuad(const Triangle& triangle, int left, int top, int line) {
  for (int i = 0; i < 4; ++i) {
    quad_[i].x = left + i % 2;
    quad_[i].y = top + i / 2;
    cover(triangle, quad_[i], line);
  }
  isShaded_ = false;
  for (const Pixel& pixel : quad_) {
    if (pixel.touched) merge(triangle, pixel);
  }
}

void Painter::cover(const Triangle& triangle, Pixel& pixel, int line) const {
  pixel.touched = pixel.surrounded = false;
  if (!triangle.bounds().contains(pixel.x, pixel.y)) return;
  const bool wireframe = stroke_.draw.fillMode == FillMode::wireframe;
  const bool multisampled = target_.samples > 1;
  if (!wireframe && triangle.surrounds(pixel.x + 0.5, pixel.y + 0.5, multisampled ? 0.5 : 0)) {
    pixel.touched = pixel.surrounded = true;
    return;
  }
  Coverage* coverage = pixel.coverage.data();
  for (const auto& [across, down] : stroke_.canvas.sampleOffsets()) {
    const double x = pixel.x + 0.5 + across;
    const double y = pixel.y + 0.5 + down;
    *coverage =
        wireframe ? Coverage{triangle.lineCoverageAt(line, x, y, multisampled)} : triangle.coverageAt(x, y);
    pixel.touched = (coverage++)->covered != Truth::no || pixel.touched;
  }
}

// It is put off until a sample needs it, so a hidden quad costs little.
void Painter::shade(const Triangle& triangle) {
  if (std::exchange(isShaded_, true)) return;
  const Interpreter& program = stroke_.fragmentProgram;
  if (!program.takesDerivatives()) {
    for (Pixel& pixel : quad_) {
      if (!pixel.touched) continue;
      triangle.interpolate(pixel.x + 0.5, pixel.y + 0.5, usage_, program.arithmetic(),
                           registers_[0].varyings);
      program.run({registers_.data(), 1});
      takeResult(registers_[0], pixel.fragment, false);
    }
    return;
  }
  shadeQuadFrom(triangle, quad_[0].y, false);
  // A backend that draws upside down pairs the rows from the bottom.
  if (target_.height() % 2 == 0) return;
  shadeQuadFrom(triangle, quad_[0].y - 1, true);
  shadeQuadFrom(triangle, quad_[0].y + 1, true);
}

void Painter::shadeQuadFrom(const Triangle& triangle, int top, bool isAlternative) {
  const Interpreter& program = stroke_.fragmentProgram;
  const int shift = 2 * (top - quad_[0].y);
  for (int i = 0; i < 4; ++i) {
    const int row = top + i / 2;
    registers_[i].helper = i + shift < 0 || i + shift > 3 || !quad_[i + shift].touched;
    triangle.interpolate(quad_[i].x + 0.5, row + 0.5, usage_, program.arithmetic(), registers_[i].varyings);
  }
  program.run(registers_);
  for (int i = 0; i < 4; ++i) {
    if (!registers_[i].helper) takeResult(registers_[i], quad_[i + shift].fragment, isAlternative);
  }
}

void Painter::takeResult(const Invocation& registers, Fragment& fragment, bool isAlternative) const {
  const auto take = [isAlternative](Interval& kept, Interval value) {
    kept = isAlternative ? hull(kept, value) : value;
  };
  for (std::size_t slot = 0; slot < target_.colours.size(); ++slot) {
    for (int c = 0; c < 4; ++c) take(fragment.colours[slot][c], registers.outputs[slot][c]);
  }
  take(fragment.depth, registers.depthOutput[0]);
  fragment.discarded =
      isAlternative && fragment.discarded != registers.discarded ? Truth::maybe : registers.discarded;
}

void Painter::merge(const Triangle& triangle, const Pixel& pixel) {
  if (usage_.discards || usage_.writesDepth) shade(triangle);
  const Truth kept = usage_.discards ? !pixel.fragment.discarded : Truth::yes;
  if (kept == Truth::no) return;
  lastBlend_ = {};
  PixelNote& note = stroke_.canvas.noteAt(pixel.x, pixel.y);

  const Coverage whole = {Truth::yes};
  const auto offsets = stroke_.canvas.sampleOffsets();
  const int count = cursor_.open(pixel.x, pixel.y, pixel.surrounded && triangle.hasOneDepth());
  for (int i = 0; i < count; ++i) {
    const Coverage& coverage = pixel.surrounded ? whole : pixel.coverage[i];
    if (coverage.covered == Truth::no) continue;
    const bool inside = coverage.covered == Truth::yes && coverage.sideCount == 0;
    const Interval z = triangle.depthAt(pixel.x + 0.5 + offsets[i][0], pixel.y + 0.5 + offsets[i][1], inside);
    const Truth drawn = both(both(kept, coverage.covered), triangle.isWithinDepthRange(z));
    if (drawn == Truth::no) continue;

    const Interval own = pixel.fragment.depth;
    const DepthRange depth =
        usage_.writesDepth
            ? depthRangeOf(own, stroke_.allowed.depthError, own.isPoint() ? identityOf(own, 0) | 1 : 0)
            : depthRangeOf(z, stroke_.allowed.depthError, triangle.depthIdentity());
    cursor_.update(i, {coverage.sides.data(), coverage.sideCount}, [&](Sample& sample) {
      Truth written = drawn;
      if (target_.hasDepthStencil) {
        const DepthStencilRange before = sample.depthStencil;
        written = both(drawn, stroke_.tests.apply(triangle.isFront(), depth, sample.depthStencil));
        if (drawn == Truth::maybe) sample.depthStencil = hull(before, sample.depthStencil);
      }
      if (written == Truth::no || blender_.state.colourMask == 0) return;
      shade(triangle);
      const bool wasUnjudged = isUnjudged(sample.colours.front());
      blendInto(sample, pixel.fragment, written);
      note.lastDraw = stroke_.number;
      const bool isUnjudgedNow = isUnjudged(sample.colours.front());
      if (!isUnjudgedNow && inside) return;

      std::optional<Doubt> doubt = doubtOf(pixel.fragment);
      if (!doubt && !inside) doubt = Doubt::edge;
      if (!doubt && written == Truth::maybe) doubt = Doubt::depthOrStencil;
      if (!doubt && !wasUnjudged) doubt = Doubt::blending;
      if (doubt) note = {stroke_.number, stroke_.number, *doubt};
    });
  }
  cursor_.close();
}

std::optional<Doubt> Painter::doubtOf(const Fragment& fragment) const {
  const Interval4& colour = fragment.colours.front();
  if (std::ranges::any_of(colour, &Interval::isUndefined)) return Doubt::undefinedColour;
  const auto isWide = [](Interval value) {
    return clamped(value, 0, 1).radius() * 2 * 255 > kWidestJudgedRange;
  };
  if (std::ranges::any_of(colour, isWide)) return stroke_.ofColours;
  return fragment.discarded == Truth::maybe ? std::optional(Doubt::discard) : std::nullopt;
}

void Painter::blendInto(Sample& sample, const Fragment& fragment, Truth written) {
  const bool ignoresStored = raster::replaces(blender_.state) && blender_.state.colourMask == 15;
  for (std::size_t slot = 0; slot < target_.colours.size(); ++slot) {
    ColourRange& stored = sample.colours[slot];
    auto& last = lastBlend_[slot];
    if (!last || (!ignoresStored && (*last)[0] != stored))
      last = {stored, blender_(fragment.colours[slot], stored)};
    stored = written == Truth::yes ? (*last)[1] : hull(stored, (*last)[1]);
  }
}

void Painter::spoil(int top, int bottom) {
  const raster::DepthStencilState& state = stroke_.draw.depthStencil;
  const bool changesStencil = state.front != raster::StencilFace{state.front.compare} ||
                              state.back != raster::StencilFace{state.back.compare};
  const Blender anything = {{.colourMask = blender_.state.colourMask}, blender_.format, blender_.tolerance};
  const raster::PixelRect area = stroke_.draw.scissor.intersection({0, top, target_.width(), bottom});
  const auto change = [&](Sample& sample) {
    for (std::size_t slot = 0; slot < target_.colours.size(); ++slot)
      sample.colours[slot] = anything({kUndefined, kUndefined, kUndefined, kUndefined}, sample.colours[slot]);
    if (state.depthMask) sample.depthStencil.depth = depthRangeOf({0, 1}, 0, 0);
    if (changesStencil) sample.depthStencil.stencil = StencilSet::all();
  };
  for (int y = area.top; y < area.bottom; ++y) {
    for (int x = area.left; x < area.right; ++x) {
      stroke_.canvas.noteAt(x, y) = {stroke_.number, stroke_.number, Doubt::undefinedPosition};
      const int count = cursor_.open(x, y, true);
      for (int i = 0; i < count; ++i) cursor_.update(i, {}, change);
      cursor_.close();
    }
  }
}

}  // namespace s3dref::oracle::range
