#include "s3dref/c_api.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <stdexcept>

#include "base/image/image_file.h"
#include "s3dref/check.h"
#include "s3dref/scene.h"

struct s3dref_scene {
  s3dref::Scene scene;
};

namespace {

using s3dref::BitmapData;

// Of a fixed size, so that keeping a message cannot itself fail.
thread_local std::array<char, 4096> latestMessage;
thread_local int latestNumber = 0;
thread_local int latestOutcome = S3DREF_ERROR;
thread_local std::string latestWarnings;

void remember(const char* message, int number = 0) noexcept {
  std::snprintf(latestMessage.data(), latestMessage.size(), "%s", message);
  latestNumber = number;
}

void rememberWarning(const std::string& text) { latestWarnings += text + '\n'; }

s3dref::RenderOptions rememberingWarnings() {
  latestWarnings.clear();
  return {.onWarning = rememberWarning};
}

// No exception may reach a caller in another language.
template <class Work>
std::invoke_result_t<Work> guarded(std::invoke_result_t<Work> failure, Work work) noexcept {
  try {
    return work();
  } catch (const s3dref::SceneError& error) {
    remember(error.what(), error.number());
  } catch (const std::exception& error) {
    remember(error.what());
  } catch (...) {
    remember("a callback threw an exception");
  }
  return failure;
}

template <class Target>
Target* required(Target* pointer, const char* name) {
  if (pointer == nullptr) throw std::invalid_argument(fmt::format("{} is NULL", name));
  return pointer;
}

s3dref_image viewOf(const BitmapData& bitmap) { return {bitmap.width, bitmap.height, bitmap.pixels.data()}; }

struct OwnedImage : s3dref_image {
  explicit OwnedImage(BitmapData given) : s3dref_image(), bitmap(std::move(given)) {
    static_cast<s3dref_image&>(*this) = viewOf(bitmap);
  }
  BitmapData bitmap;
};

BitmapData copyOf(const s3dref_image* given, const char* name) {
  const s3dref_image& image = *required(given, name);
  if (image.width < 1 || image.height < 1 ||
      std::int64_t{image.width} * image.height > s3dref::kMaxImagePixels) {
    throw std::invalid_argument(fmt::format("{} cannot be {}x{}", name, image.width, image.height));
  }
  BitmapData bitmap(image.width, image.height);
  std::copy_n(required(image.pixels, "pixels"), bitmap.pixels.size(), bitmap.pixels.begin());
  return bitmap;
}

s3dref::RangeOptions rangeOptionsFor(const s3dref_gpu& gpu, int frame) {
  using enum s3dref::Precision;
  constexpr std::array kPrecisions = {desktop, strict, mobile};
  if (gpu.precision < 0 || gpu.precision >= std::ssize(kPrecisions) || (gpu.sample_counts & ~31) != 0) {
    throw std::invalid_argument(fmt::format("no GPU has the precision {} and the sample counts {}",
                                            gpu.precision, gpu.sample_counts));
  }
  s3dref::RangeOptions options{.precision = kPrecisions[gpu.precision]};
  if (frame != S3DREF_LAST_FRAME) options.frame = frame;
  options.subPixelBits = gpu.subpixel_bits;
  for (int count = 1; count <= gpu.sample_counts; count *= 2) {
    if ((gpu.sample_counts & count) != 0) options.sampleCounts.push_back(count);
  }
  return options;
}

}  // namespace

const char* s3dref_version() { return S3DREF_VERSION; }

int s3dref_rules_revision() { return s3dref::kRulesRevision; }

const char* s3dref_message() { return latestMessage.data(); }

int s3dref_error_number() { return latestNumber; }
const char* s3dref_warnings() { return latestWarnings.c_str(); }
int s3dref_outcome() { return latestOutcome; }

s3dref_scene* s3dref_scene_load(const char* file) {
  return guarded(nullptr, [&] { return new s3dref_scene{s3dref::Scene::load(required(file, "file"))}; });
}

s3dref_scene* s3dref_scene_parse(const char* json, size_t length, const char* folder) {
  return guarded(nullptr, [&] {
    return new s3dref_scene{
        s3dref::Scene::parse({required(json, "json"), length}, folder != nullptr ? folder : "")};
  });
}

void s3dref_scene_free(s3dref_scene* scene) { delete scene; }

int s3dref_scene_frame_count(const s3dref_scene* scene) {
  return scene != nullptr ? scene->scene.frameCount() : 0;
}

s3dref_image* s3dref_scene_render(const s3dref_scene* scene, int frame) {
  return guarded(nullptr, [&] {
    const s3dref::Scene& calls = required(scene, "scene")->scene;
    const s3dref::RenderOptions options = rememberingWarnings();
    return new OwnedImage(frame == S3DREF_LAST_FRAME ? calls.render(options)
                                                     : calls.renderFrame(frame, options));
  });
}

int s3dref_scene_render_all(const s3dref_scene* scene,
                            void (*receive)(void* user, int frame, const s3dref_image* image), void* user) {
  return guarded(S3DREF_ERROR, [&] {
    required(receive, "receive");
    required(scene, "scene")
        ->scene.renderFrames(
            [&](int frame, const BitmapData& bitmap) {
              const s3dref_image image = viewOf(bitmap);
              receive(user, frame, &image);
            },
            rememberingWarnings());
    return S3DREF_OK;
  });
}

s3dref_image* s3dref_image_load(const char* png) {
  return guarded(nullptr, [&] { return new OwnedImage(s3dref::readImage(required(png, "png"))); });
}

int s3dref_image_save(const s3dref_image* image, const char* png) {
  return guarded(S3DREF_ERROR, [&] {
    s3dref::writePng(required(png, "png"), copyOf(image, "image"));
    return S3DREF_OK;
  });
}

int s3dref_image_hash(const s3dref_image* image, char hash[17]) {
  return guarded(S3DREF_ERROR, [&] {
    const std::string digits = s3dref::frameHash(copyOf(image, "image"));
    std::copy_n(digits.c_str(), digits.size() + 1, required(hash, "hash"));
    return S3DREF_OK;
  });
}

void s3dref_image_free(s3dref_image* image) { delete static_cast<OwnedImage*>(image); }

int s3dref_check(const s3dref_image* expected, const s3dref_image* actual, int tolerance,
                 int64_t max_pixels) {
  latestOutcome = S3DREF_ERROR;
  return guarded(S3DREF_ERROR, [&] {
    const s3dref::CheckResult result =
        s3dref::checkImage(copyOf(expected, "expected"), copyOf(actual, "actual"), {tolerance, max_pixels});
    remember(result.message.c_str());
    latestOutcome = result.passed ? S3DREF_PASSED : S3DREF_FAILED;
    return result.passed ? S3DREF_OK : S3DREF_DIFFERENT;
  });
}

int s3dref_check_ranges(const s3dref_scene* scene, int frame, const s3dref_image* actual,
                        const s3dref_gpu* gpu, s3dref_verdict* verdict) {
  latestOutcome = S3DREF_ERROR;
  latestWarnings.clear();
  return guarded(S3DREF_ERROR, [&] {
    const s3dref::RangeResult result =
        s3dref::checkRanges(required(scene, "scene")->scene, copyOf(actual, "actual"),
                            rangeOptionsFor(gpu != nullptr ? *gpu : s3dref_gpu{}, frame));
    if (verdict != nullptr) *verdict = {result.failedPixels, result.judgedShare};
    std::ranges::for_each(result.warnings, rememberWarning);
    constexpr std::array kOutcomes = {S3DREF_PASSED, S3DREF_FAILED, S3DREF_INCONCLUSIVE};
    latestOutcome = kOutcomes.at(static_cast<std::size_t>(result.verdict));
    remember(result.message.c_str());
    return result.passed ? S3DREF_OK : S3DREF_DIFFERENT;
  });
}
