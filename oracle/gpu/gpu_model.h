#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "s3dref/precision.h"

namespace s3dref::oracle {

using s3dref::Precision;

// What is known of the renderer that is being judged.
struct GpuModel {
  Precision precision = Precision::desktop;
  int subPixelBits = 8;                // 4 to 8; a finer grid counts as 8
  std::vector<int> sampleCounts = {};  // rising; empty if it has every count
  bool roundsSamplesDown = false;

  // What a target that asks for `wanted` samples gets: the next count up or down, or else the highest.
  int samplesFor(int wanted) const {
    if (wanted == 1 || sampleCounts.empty()) return wanted;
    int lower = 1;
    for (const int count : sampleCounts) {
      if (count >= wanted) return count > wanted && roundsSamplesDown ? lower : count;
      lower = count;
    }
    return lower;
  }
};

// What a user has said of it. The rest is as a backend or stored ranges state it, or else unknown.
struct GpuChoice {
  GpuModel over(GpuModel stated = {}) const {
    stated.precision = precision.value_or(stated.precision);
    stated.subPixelBits = subPixelBits.value_or(stated.subPixelBits);
    stated.sampleCounts = sampleCounts.value_or(stated.sampleCounts);
    return stated;
  }

  std::optional<Precision> precision = std::nullopt;
  std::optional<int> subPixelBits = std::nullopt;
  std::optional<std::vector<int>> sampleCounts = std::nullopt;
};

}  // namespace s3dref::oracle
