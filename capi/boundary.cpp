#include "capi/boundary.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "base/image/image_file.h"
#include "s3dref/check.h"
#include "s3dref/stage3d_error.h"

namespace s3dref::capi {
namespace {

// Of a fixed size, so that keeping a message cannot itself fail, and a thread that ends has nothing to
// destroy.
class KeptText {
 public:
  const char* get() const { return text_.data(); }
  void clear() { text_[length_ = 0] = '\0'; }
  void append(std::string_view more) {
    length_ += more.copy(&text_[length_], text_.size() - 1 - length_);
    text_[length_] = '\0';
  }

 private:
  std::array<char, 16384> text_ = {};
  std::size_t length_ = 0;
};

thread_local KeptText latestMessage;
thread_local KeptText latestWarnings;
thread_local int latestNumber = 0;
thread_local int latestOutcome = S3DREF_ERROR;

RangeOptions rangeOptionsFor(const JudgeRequest& request) {
  using enum Precision;
  constexpr std::array kPrecisions = {desktop, strict, mobile};
  const s3dref_gpu gpu = request.gpu != nullptr ? *request.gpu : s3dref_gpu{};
  if (gpu.precision < 0 || gpu.precision >= std::ssize(kPrecisions) || (gpu.sample_counts & ~31) != 0) {
    throw std::invalid_argument(fmt::format("no GPU has the precision {} and the sample counts {}",
                                            gpu.precision, gpu.sample_counts));
  }
  RangeOptions options{.precision = kPrecisions[gpu.precision], .timeLimit = request.timeLimit};
  if (request.frame != S3DREF_LAST_FRAME) options.frame = request.frame;
  if (request.pictures != nullptr) options.pictures = request.pictures;
  options.subPixelBits = gpu.subpixel_bits;
  for (int count = 1; count <= gpu.sample_counts; count *= 2) {
    if ((gpu.sample_counts & count) != 0) options.sampleCounts.push_back(count);
  }
  return options;
}

}  // namespace

void remember(std::string_view message, int number) noexcept {
  latestMessage.clear();
  latestMessage.append(message);
  latestNumber = number;
}

void rememberWarning(std::string_view text) noexcept {
  latestWarnings.append(text);
  latestWarnings.append("\n");
}

void forgetWarnings() noexcept { latestWarnings.clear(); }

void rememberOutcome(int outcome) noexcept { latestOutcome = outcome; }

void rememberException() noexcept {
  try {
    throw;
  } catch (const SceneError& error) {
    remember(error.what(), error.number());
  } catch (const Stage3DError& error) {
    remember(error.what(), error.number());
  } catch (const std::exception& error) {
    remember(error.what());
  } catch (...) {
    remember("a callback threw an exception");
  }
}

BitmapData copyOf(const s3dref_image* given, std::string_view name) {
  const s3dref_image& image = *required(given, name);
  if (image.width < 1 || image.height < 1 || std::int64_t{image.width} * image.height > kMaxImagePixels)
    throw std::invalid_argument(fmt::format("{} cannot be {}x{}", name, image.width, image.height));
  BitmapData bitmap(image.width, image.height);
  std::copy_n(required(image.pixels, "pixels"), bitmap.pixels.size(), bitmap.pixels.begin());
  return bitmap;
}

int judge(const Scene& scene, const JudgeRequest& request) {
  const RangeResult result = checkRanges(scene, copyOf(request.actual, "actual"), rangeOptionsFor(request));
  if (request.verdict != nullptr) *request.verdict = {result.failedPixels, result.judgedShare};
  std::ranges::for_each(result.warnings, rememberWarning);
  constexpr std::array kOutcomes = {S3DREF_PASSED, S3DREF_FAILED, S3DREF_INCONCLUSIVE};
  rememberOutcome(kOutcomes.at(static_cast<std::size_t>(result.verdict)));
  remember(result.message);
  return result.passed ? S3DREF_OK : S3DREF_DIFFERENT;
}

}  // namespace s3dref::capi

const char* s3dref_message() { return s3dref::capi::latestMessage.get(); }
int s3dref_error_number() { return s3dref::capi::latestNumber; }
const char* s3dref_warnings() { return s3dref::capi::latestWarnings.get(); }
int s3dref_outcome() { return s3dref::capi::latestOutcome; }
