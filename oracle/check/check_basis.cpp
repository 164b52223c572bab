#include "oracle/check/check_basis.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/os/files.h"
#include "oracle/check/range_judge.h"
#include "oracle/check/stored_bounds.h"
#include "oracle/gpu/gpu_words.h"
#include "oracle/verdict/frame_ranges.h"

namespace s3dref::oracle {
namespace {

CheckBasis storedBasis(const BasisRequest& request) {
  const Limits limits{request.load.limitFactor};
  const BoundsManifest manifest = readManifest(request.source, limits);
  const std::vector<std::string> stored = wordsFor(manifest.gpu);
  if (wordsFor(request.gpu.over(manifest.gpu)) != stored) {
    const std::string options = stored.empty() ? "the defaults" : fmt::format("{}", fmt::join(stored, " "));
    throw FileError(manifest.file,
                    fmt::format("these ranges were computed with {}; other options need the scene", options));
  }
  // Bounds may travel without their scene, but must not outlive a change to it.
  const std::filesystem::path source = manifest.file.parent_path() / manifest.scene;
  if (std::error_code absent; !manifest.scene.empty() && is_regular_file(source, absent)) {
    if (const auto cause = whyNotOf(scene::loadScript(proximate(source), request.load), manifest))
      throw FileError(manifest.file, *cause);
  }
  const StoredFrame& frame = storedFrame(manifest, request.frame);
  CheckBasis basis{
      std::nullopt, {.gpu = manifest.gpu}, readBounds(manifest, frame, limits), manifest.warnings};
  basis.remarks.insert(basis.remarks.end(), frame.doubts.begin(), frame.doubts.end());
  if (manifest.rulesRevision != kRulesRevision) {
    basis.remarks.push_back(
        fmt::format("{} is of rules revision {}, and this s3dref has {}; run 's3dref bounds' again",
                    manifest.file.string(), manifest.rulesRevision, kRulesRevision));
  }
  return basis;
}

}  // namespace

CheckBasis loadBasis(const BasisRequest& request) {
  if (holdsBounds(request.source)) return storedBasis(request);
  return basisOf(scene::loadScript(request.source, request.load), request);
}

CheckBasis basisOf(scene::Script script, const BasisRequest& request) {
  const BoundsOptions options = forOneFrame(script, {.gpu = request.gpu.over(),
                                                     .threads = request.load.threads,
                                                     .onlyFrame = request.frame,
                                                     .timeLimit = request.timeLimit});
  FrameBounds bounds = boundsOfFrame(script, options);
  std::vector<std::string> remarks = options.excerpt->warnings;
  if (const auto remark = remarkOnOrder(script, options, &bounds.references.front()))
    remarks.push_back(*remark);
  return {std::move(script), options, std::move(bounds), std::move(remarks), request.gpu};
}

}  // namespace s3dref::oracle
