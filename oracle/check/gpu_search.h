#pragma once

#include <vector>

#include "oracle/check/check_basis.h"
#include "oracle/check/range_judge.h"

// For a picture whose GPU nobody has described.
namespace s3dref::oracle {

// The sample counts that a legal GPU may have in place of those that the frame asks for, each with another
// effect on it, and the likeliest first. The last is no multisampling.
std::vector<std::vector<int>> otherSampleCounts(const scene::Excerpt& frame);

struct Judgement {
  RangeJudge judge;
  RangeFindings findings;
};

// If the picture fails, seeks a GPU that explains it among those that `basis.pinned` leaves open, or else the
// nearest, and puts its ranges into the basis. The judge refers to the basis, and says which GPU it is.
Judgement judgeOnLikeliestGpu(CheckBasis& basis, const BitmapData& image, const RangeRules& rules,
                              bool triesSuspects);

}  // namespace s3dref::oracle
