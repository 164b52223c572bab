#pragma once

#include <vector>

#include "oracle/debug/run_log.h"

namespace s3dref::oracle {

// Follows single draws on the reference engine, and notes their fragments in one pixel.
class DrawWitness final : public raster::Observer {
 public:
  struct TooManyRecords {};

  struct Subject {
    raster::PixelPosition pixel;
    std::size_t slot;                      // the colour output that is of interest
    const RunLog::TextureIds* textureIds;  // null unless a trace is wanted
  };

  // Makes the draw on `engine`, which must be observed by this. Throws TooManyRecords.
  std::vector<FragmentEvent> follow(raster::Engine& engine, const raster::Target& target,
                                    const raster::Draw& draw, const Subject& subject);

  void forgetRecords() { records_ = 0; }

  std::optional<raster::PixelPosition> watchedPixel() const override;
  void lookedUp(int place, float levelOfDetail, int taps) override;
  void readTexel(int place, const raster::TexelRead& read) override;
  void executed(ProgramType program, int token, int place, agal::Invocation& state) override;
  void shadedVertices(int firstIndex, int instance, const std::array<int, 3>& indices) override;
  void merged(const raster::MergedFragment& fragment) override;

 private:
  std::vector<FragmentEvent> watch(raster::Engine& engine, const raster::Draw& draw);
  int placeInQuad() const { return subject_.pixel.y % 2 * 2 + subject_.pixel.x % 2; }
  SampleOutcome outcomeOf(const raster::MergedSample& sample, bool front) const;

  Subject subject_{};
  const raster::Target* target_ = nullptr;
  const raster::Draw* draw_ = nullptr;  // null between draws
  std::vector<FragmentEvent> fragments_;
  std::size_t records_ = 0;

  FragmentEvent triangle_;            // the one in progress
  std::array<RunLog, 3> vertexLogs_;  // filled in turn
  std::size_t vertex_ = 2;            // the latest
  RunLog fragmentLog_;
  std::array<RunLog::Lookup, 4> lookups_;  // the latest of each place in a quad
};

}  // namespace s3dref::oracle
