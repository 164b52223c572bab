#include "s3dref/c_api.h"

#include <algorithm>

#include "base/image/image_file.h"
#include "capi/boundary.h"
#include "s3dref/check.h"

struct s3dref_scene {
  s3dref::Scene scene;
};

namespace {

using namespace s3dref::capi;
using s3dref::BitmapData;

s3dref::RenderOptions rememberingWarnings() {
  forgetWarnings();
  return {.onWarning = rememberWarning};
}

}  // namespace

const char* s3dref_version() { return S3DREF_VERSION; }

int s3dref_rules_revision() { return s3dref::kRulesRevision; }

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
  rememberOutcome(S3DREF_ERROR);
  return guarded(S3DREF_ERROR, [&] {
    const s3dref::CheckResult result =
        s3dref::checkImage(copyOf(expected, "expected"), copyOf(actual, "actual"), {tolerance, max_pixels});
    remember(result.message);
    rememberOutcome(result.passed ? S3DREF_PASSED : S3DREF_FAILED);
    return result.passed ? S3DREF_OK : S3DREF_DIFFERENT;
  });
}

int s3dref_check_ranges(const s3dref_scene* scene, int frame, const s3dref_image* actual,
                        const s3dref_gpu* gpu, s3dref_verdict* verdict) {
  return s3dref_scene_judge(scene, frame, actual, gpu, nullptr, verdict);
}

int s3dref_scene_judge(const s3dref_scene* scene, int frame, const s3dref_image* actual,
                       const s3dref_gpu* gpu, const char* pictures, s3dref_verdict* verdict) {
  return judgementOf([&] {
    return judge(required(scene, "scene")->scene, {frame, actual, gpu, pictures, verdict});
  });
}
