#include "harness/run/image_judge.h"

#include <fmt/format.h>

namespace s3dref::harness {
namespace {

std::map<std::string, double> figuresOf(const ImageDifference& found) {
  return {{"compared_pixels", found.comparedPixels},
          {"ignored_pixels", found.ignoredPixels},
          {"forgiven_pixels", found.changedPixels - found.differingPixels},
          {"differing_pixels", found.differingPixels},
          {"outliers", found.outliers},
          {"max_difference", found.maxDifference},
          {"psnr", found.psnr}};
}

}  // namespace

ImageVerdict ImageJudge::operator()(const ExactImage& expected, const ExactImage& actual) const {
  const BitmapData& one = expected.rounded;
  const BitmapData& two = actual.rounded;
  ImageVerdict verdict;
  if (one.width != two.width || one.height != two.height) {
    verdict.message = fmt::format("the sizes differ: expected {}x{}, actual {}x{}", one.width, one.height,
                                  two.width, two.height);
    if (show != ShowPictures::never) verdict.exhibit.pictures = {{"expected", one}, {"actual", two}};
    return verdict;
  }

  const ImageDifference found =
      compareImages(expected, actual, rules, threads, wantPicture ? &verdict.picture : nullptr);
  verdict.passed = found.passed;
  verdict.message = describe(found);
  verdict.exhibit = {"", figuresOf(found), found.boundingBox};
  if (show == ShowPictures::never ||
      (show != ShowPictures::always && found.passed && !isSmallEnoughToShow(two))) {
    return verdict;
  }
  if (found.changedPixels == 0 && found.ignoredPixels == 0) {
    verdict.exhibit.pictures = {{"actual", two}};
    return verdict;
  }
  // Most images pass, so it is quicker to compare the others again than to draw a picture of each.
  if (!wantPicture) compareImages(expected, actual, rules, threads, &verdict.picture);
  verdict.exhibit.pictures = {{"expected", one}, {"actual", two}, {"difference", verdict.picture}};
  return verdict;
}

}  // namespace s3dref::harness
