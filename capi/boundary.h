#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "s3dref/c_api.h"
#include "s3dref/scene.h"

// What crosses to a caller in another language: failures as messages, images, and verdicts.
namespace s3dref::capi {

// For s3dref_message, s3dref_warnings and s3dref_outcome.
void remember(std::string_view message, int number = 0) noexcept;
void rememberWarning(std::string_view text) noexcept;
void forgetWarnings() noexcept;
void rememberOutcome(int outcome) noexcept;
// Within a `catch`.
void rememberException() noexcept;

// No exception may reach the caller.
template <class Work>
std::invoke_result_t<Work> guarded(std::invoke_result_t<Work> failure, Work work) noexcept {
  try {
    return work();
  } catch (...) {
    rememberException();
    return failure;
  }
}

template <class Work>
int statusOf(Work work) noexcept {
  return guarded(S3DREF_ERROR, [&] { return work(), S3DREF_OK; });
}

template <class Target>
Target* required(Target* pointer, std::string_view name) {
  if (pointer == nullptr) throw std::invalid_argument(std::string(name) + " is NULL");
  return pointer;
}

inline s3dref_image viewOf(const BitmapData& bitmap) {
  return {bitmap.width, bitmap.height, bitmap.pixels.data()};
}

struct OwnedImage : s3dref_image {
  explicit OwnedImage(BitmapData given) : s3dref_image(), bitmap(std::move(given)) {
    static_cast<s3dref_image&>(*this) = viewOf(bitmap);
  }
  BitmapData bitmap;
};

BitmapData copyOf(const s3dref_image* given, std::string_view name);

struct JudgeRequest {
  int frame = S3DREF_LAST_FRAME;
  const s3dref_image* actual = nullptr;
  const s3dref_gpu* gpu = nullptr;
  const char* pictures = nullptr;
  s3dref_verdict* verdict = nullptr;
  std::optional<std::chrono::duration<double>> timeLimit = std::nullopt;
};

// Remembers the message, the warnings and the outcome, and gives the status.
int judge(const Scene& scene, const JudgeRequest& request);

// As `guarded`, for a function that judges.
template <class Work>
int judgementOf(Work work) noexcept {
  forgetWarnings();
  const int status = guarded(S3DREF_ERROR, work);
  if (status == S3DREF_ERROR) rememberOutcome(S3DREF_ERROR);
  return status;
}

}  // namespace s3dref::capi
