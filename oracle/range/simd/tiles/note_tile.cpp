#include "oracle/range/simd/tiles/note_tile.h"

#include "oracle/range/simd/programs/tracer.h"

S3DREF_BEGIN_LANE_CODE(s3dref::oracle::range)

void NoteTile::load(const Fragments& tile, const ColourTile& colours) {
  const Pass& pass = *tile.pass;
  if (pass.clear.colour) return quads_.fill({0, 0, 0, 0.0F, colours.widthOf(0)});
  for (int quad = 0; quad < kQuadsInTile; ++quad) {
    const QuadInPicture place(tile, quad);
    const QuadWords doubt = place.load(pass.notes[doubtNote]);
    const QuadWords token = place.load(pass.notes[tokenNote]);
    quads_[quad] = {place.load(pass.notes[lastDrawNote]), doubt >> kDoubtBits,
                    (doubt & ((1 << kDoubtBits) - 1)) | (token & 0xFFFFFF) << 8,
                    toFloat(bitsAs<std::int32_t>(token >> 24)), colours.widthOf(quad)};
  }
}

void NoteTile::note(Fragments& fragments, const Fragment& fragment, const Colours<Quad>& colours,
                    QuadWords cause, Quad width) {
  Notes& notes = quads_[fragment.quad];
  const Stroke& stroke = *fragment.stroke;
  const Quad::Mask drawn = fragments.pixelsOf(fragment);
  const Quad::Mask hides =
      isOpaque(stroke.draw.blend) ? fragment.certain == fragments.allSamples : pixelsIn(0);
  const Quad added = choose(hides, width, width - notes.width);

  Quad own = 0.0F;
  for (const QuadRanges& channel : colours)
    own = greaterOf(own, clampedTo(channel, 0.0F, 1.0F).width() * 255.0F);
  const Quad::Mask isUnsure = fragment.edgeSampleCount > 0 ? !(fragment.certain == fragments.allSamples)
                                                           : !(fragment.certain == fragment.possible);
  const Doubt ofMerging = isOpaque(stroke.draw.blend) ? Doubt::rounding : Doubt::blending;
  if (fragment.triangle != nullptr)
    cause = choose(own * 2.0F > added, cause,
                   choose(isUnsure, codeOf<QuadWords>(fragment.doubt), codeOf<QuadWords>(ofMerging)));

  // Many draws may each add a little.
  const Quad::Mask isWidest = drawn && (hides || added > notes.added);
  const Quad::Mask addsUp = drawn && !isWidest && added > 0.0F && width > notes.added * 3.0F;
  notes = {choose(drawn, QuadWords(stroke.number), notes.lastDraw),
           choose(isWidest || addsUp, QuadWords(stroke.number), notes.widestDraw),
           choose(isWidest, cause, choose(addsUp, codeOf<QuadWords>(Doubt::blending), notes.cause)),
           lesserOf(choose(isWidest, added, notes.added), width), width};
}

void NoteTile::store(const Fragments& tile) const {
  const Pass& pass = *tile.pass;
  for (int quad = 0; quad < kQuadsInTile; ++quad) {
    const Notes& notes = quads_[quad];
    const QuadInPicture place(tile, quad);
    place.store(notes.lastDraw, pass.notes[lastDrawNote]);
    place.store(choose((notes.widestDraw >> (24 - kDoubtBits)) == 0,
                       notes.widestDraw << kDoubtBits | (notes.cause & 255), 0),
                pass.notes[doubtNote]);
    if (pass.tracesErrors || !pass.isLast)
      place.store(notes.cause >> 8 | bitsAs<std::uint32_t>(notes.added + 0x1p23F) << 24,
                  pass.notes[tokenNote]);
  }
}

S3DREF_END_LANE_CODE
