#pragma once

#include <memory>
#include <unordered_map>

#include "rasterizer/engine.h"
#include "s3dref/stage.h"

// For the tools in this project that drive the API on an engine of their own, or time it.
namespace s3dref::stage3d {

// The engine is called on the caller's thread, with no queue; options.engine is not used.
Context3D makeContext(std::shared_ptr<raster::Engine> engine, Profile profile, ContextOptions options);
// All its contexts share the engine.
Stage makeStage(const std::shared_ptr<raster::Engine>& engine, const ContextOptions& options);

// For the draws that follow.
void setDeadline(const Context3D& context, raster::Deadline deadline);

// For a replay that draws nothing: uploads of texels are checked and counted, but do not reach the engine.
void discardTexels(const Context3D& context);

// Bitmaps that have a size but no pixels yet, and what gives those.
using PackedBitmaps = std::unordered_map<const BitmapData*, raster::Texels::Unpack>;

// Lets uploads take those bitmaps, which must outlive the context. With `keepPacked`, which only the fast and
// the reference engine allow, neither they nor ATF's blocks are decoded until a draw reads them.
void acceptPacked(const Context3D& context, const PackedBitmaps& bitmaps, bool keepPacked);

// Waits for the queue and the engine to complete all work.
void finish(const Context3D& context);

}  // namespace s3dref::stage3d
