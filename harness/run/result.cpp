#include "harness/run/result.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "base/base64.h"
#include "base/image/image_file.h"
#include "base/os/child_program.h"
#include "base/os/files.h"

namespace s3dref::harness {

Picture::Picture(std::string name, const BitmapData& image)
    : Picture(std::move(name), encodeBase64(encodePng(image))) {}

std::string Picture::base64Png() const { return isSetAside() ? readTextFile(file_) : base64_; }

void Picture::setAside(std::shared_ptr<const std::filesystem::path> folder, const std::string& name) {
  file_ = *folder / name;
  writeFile(file_, std::exchange(base64_, {}));
  folder_ = std::move(folder);
}

void MeanShare::add(std::optional<double> share) {
  sum += share.value_or(0);
  count += share ? 1 : 0;
}

std::optional<double> MeanShare::mean() const {
  if (count == 0) return std::nullopt;
  return sum / static_cast<double>(count);
}

void SuiteResults::tally(const CaseResult& result) {
  ++counts[static_cast<std::size_t>(result.status)];
  judgedCases += result.judged ? 1 : 0;
  judgedShare.add(result.judgedShare);
  narrowShare.add(result.narrowShare);
}

std::size_t SuiteResults::total() const {
  return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

std::size_t SuiteResults::failures() const {
  return std::accumulate(counts.begin(), counts.begin() + static_cast<int>(Status::error) + 1,
                         std::size_t{0});
}

// The cases are measured apart, so their errors add in squares.
std::optional<Estimate> SuiteResults::meanSpeed() const {
  double count = 0;
  double sum = 0;
  double below = 0;
  double above = 0;
  for (const CaseResult& result : cases) {
    if (!result.timing || !result.timing->speed) continue;
    const Estimate& speed = *result.timing->speed;
    ++count;
    sum += std::log(speed.value);
    below = std::hypot(below, std::log(speed.value / speed.low));
    above = std::hypot(above, std::log(speed.high / speed.value));
  }
  if (count == 0) return std::nullopt;
  return Estimate{std::exp(sum / count), std::exp((sum - below) / count), std::exp((sum + above) / count)};
}

void PictureBudget::charge(CaseResult& result) {
  std::size_t& left = isFailure(result.status) ? forFailures_ : forOthers_;
  std::size_t bytes = 0;
  for (const Exhibit& exhibit : result.exhibits) {
    for (const Picture& picture : exhibit.pictures) bytes += picture.base64Png().size();
  }
  if (bytes <= left) {
    left -= bytes;
    return;
  }
  for (Exhibit& exhibit : result.exhibits) {
    if (!isFailure(result.status)) exhibit.pictures.clear();
    for (Picture& picture : exhibit.pictures) {
      if (!scratch_) scratch_ = makeScratchFolder();
      picture.setAside(scratch_, std::to_string(setAside_++));
    }
  }
}

std::string describe(const Estimate& estimate, std::string_view unit) {
  const auto digits = static_cast<int>(std::clamp(2 - std::floor(std::log10(estimate.value)), 0.0, 9.0));
  return fmt::format("{0:.{3}f} {4} ({1:.{3}f} to {2:.{3}f})", estimate.value, estimate.low, estimate.high,
                     digits, unit);
}

std::string asPercentage(double share) { return fmt::format("{:g}%", std::floor(share * 1e4 + 1e-9) / 100); }

}  // namespace s3dref::harness
