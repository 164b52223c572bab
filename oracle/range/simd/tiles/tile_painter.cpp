#include "oracle/range/simd/tiles/tile_painter.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

void TilePainter::paint(const Pass& pass, int tile) {
  if (pass.bins[tile].empty() && !pass.clear.colour && !pass.clear.depth && !pass.clear.stencil) return;
  fragments_.pass = &pass;
  fragments_.area = pass.areaOf(tile);
  fragments_.allSamples = pass.allSamples();
  fragments_.clear();
  depth_.emplace(pass, tile);
  tile_ = tile;
  hasColours_ = false;
  noted_ = nullptr;
  for (std::optional<ColourTile>& colours : colours_) colours.reset();
  if (pass.clear.colour) loadColours();

  for (const auto& [stroke, face] : pass.bins[tile]) {
    if (stroke->draw.deadline.passed()) break;
    if (face == nullptr || fragments_.isFull()) drawFragments();
    if (face == nullptr) {
      spoil(*stroke);
    } else {
      fragments_.cover(*stroke, *face);
    }
  }
  drawFragments();

  if (!pass.isLast) depth_->keep();
  if (noted_ != nullptr) notes_.store(fragments_);
  for (std::optional<ColourTile>& colours : colours_) {
    if (colours) colours->resolve(fragments_);
  }
}

void TilePainter::loadColours() {
  if (std::exchange(hasColours_, true)) return;
  const Pass& pass = *fragments_.pass;
  for (std::size_t slot = 0; slot < pass.surfaces.size(); ++slot) {
    if (pass.surfaces[slot].low != nullptr) colours_[slot].emplace(fragments_, tile_, pass.surfaces[slot]);
  }
  if (pass.notes.front() == nullptr || !colours_.front()) return;
  noted_ = &*colours_.front();
  notes_.load(fragments_, *noted_);
}

void TilePainter::drawFragments() {
  shader_.forget();
  test();
  dropHidden();
  if (!fragments_.list.empty()) loadColours();
  colour();
  fragments_.clear();
}

void TilePainter::test() {
  for (std::span<Fragment> waiting = fragments_.list; !waiting.empty();) {
    const agal::Usage& usage = waiting.front().stroke->draw.program->fragmentUsage;
    if (!usage.discards && !usage.writesDepth) {
      depth_->test(fragments_, waiting.front(), nullptr);
      waiting = waiting.subspan(1);
      continue;
    }
    if (waiting.front().stroke->draw.deadline.passed()) return;
    int place = 0;
    for (Fragment& fragment : shader_.shade(fragments_, waiting, &Plans::toTests)) {
      const Truths kept = shader_.isKept(place);
      fragment.certain = onlyIn(kept.certain, fragment.certain);
      fragment.possible = onlyIn(kept.possible, fragment.possible);
      for (EdgeSample& one : fragments_.edgeSamplesOf(fragment))
        one.isWritten = both(one.isWritten, truthIn(kept, one.pixel));
      if (anyOf(kept.possible && !kept.certain)) fragment.doubt = Doubt::discard;
      const QuadRanges written = shader_.depthOf(place++);
      depth_->test(fragments_, fragment, usage.writesDepth ? &written : nullptr);
    }
    waiting = waiting.subspan(place);
  }
}

void TilePainter::dropHidden() {
  std::array<SampleSet, kQuadsInTile> hidden;
  hidden.fill(0);
  std::vector<Fragment>& list = fragments_.list;
  auto kept = list.end();
  for (auto fragment = list.end(); fragment != list.begin();) {
    --fragment;
    const raster::BlendState& state = fragment->stroke->draw.blend;
    SampleSet written = fragment->possible;
    for (const EdgeSample& one : fragments_.edgeSamplesOf(*fragment))
      written =
          written | onlyIn(pixelsIn(one.isWritten != Truth::no ? 1U << one.pixel : 0), 1U << one.sample);
    if (state.colourMask == 0 || !anyOf(hasAny(without(written, hidden[fragment->quad])))) continue;
    if (isOpaque(state)) hidden[fragment->quad] = hidden[fragment->quad] | fragment->certain;
    *--kept = *fragment;
  }
  list.erase(list.begin(), kept);
}

void TilePainter::colour() {
  for (std::span<Fragment> waiting = fragments_.list;
       !waiting.empty() && !waiting.front().stroke->draw.deadline.passed();) {
    int place = 0;
    for (const Fragment& fragment : shader_.shade(fragments_, waiting, &Plans::toColours)) {
      for (std::size_t slot = 0; slot < fragments_.pass->surfaces.size(); ++slot)
        blend(fragment, fragment.stroke->draw.blend, slot, shader_.coloursOf(place, slot),
              noted_ != nullptr ? shader_.causeOf(place) : 0);
      ++place;
    }
    waiting = waiting.subspan(place);
  }
}

S3DREF_INLINE void TilePainter::blend(const Fragment& fragment, const raster::BlendState& state,
                                      std::size_t slot, const Colours<Quad>& colours, QuadWords cause) {
  std::optional<ColourTile>& tile = colours_[slot];
  if (tile) tile->blend(fragments_, fragment, state, colours);
  if (slot == 0 && noted_ != nullptr)
    notes_.note(fragments_, fragment, colours, cause, noted_->widthOf(fragment.quad));
}

// For a triangle whose position is undefined: anything that the draw can change may have changed.
void TilePainter::spoil(const Stroke& stroke) {
  loadColours();
  const QuadRanges anything = QuadRanges::undefined();
  for (int quad = 0; quad < kQuadsInTile; ++quad) {
    std::uint32_t pixels = 0;
    for (int pixel = 0; pixel < 4; ++pixel) {
      if (stroke.draw.scissor.contains(fragments_.leftOf(quad) + (pixel & 1),
                                       fragments_.topOf(quad) + (pixel >> 1)))
        pixels |= 1U << pixel;
    }
    const SampleSet samples = onlyIn(pixelsIn(pixels), fragments_.allSamples);
    depth_->spoil(stroke.draw.depthStencil, quad, samples);
    for (std::size_t slot = 0; slot < fragments_.pass->surfaces.size(); ++slot) {
      blend({samples, samples, &stroke, nullptr, 0, 0, static_cast<std::uint8_t>(quad),
             Doubt::undefinedPosition},
            {.colourMask = stroke.draw.blend.colourMask}, slot, {anything, anything, anything, anything},
            codeOf<QuadWords>(Doubt::undefinedPosition));
    }
  }
}

S3DREF_END_LANE_CODE
