#pragma once

#include <stddef.h>
#include <stdint.h>

/* s3dref from C, and from any language that can call it (docs/c-api.md). Strings are UTF-8. A function that
   fails gives NULL or S3DREF_ERROR, and s3dref_message tells why. c_context.h adds a live Context3D. */
#ifdef __cplusplus
extern "C" {
#endif

enum { S3DREF_OK = 0, S3DREF_DIFFERENT = 1, S3DREF_ERROR = 2 };
enum { S3DREF_LAST_FRAME = -1 };

/* It never changes, so any number of threads may render it at once. */
typedef struct s3dref_scene s3dref_scene;

/* 0xAARRGGBB words, row by row from the top. Fill one in to have your own pixels checked or saved. */
typedef struct s3dref_image {
  int width;
  int height;
  const uint32_t* pixels;
} s3dref_image;

const char* s3dref_version(void);
int s3dref_rules_revision(void);

/* About this thread's latest failure or check; valid until its next. */
const char* s3dref_message(void);
/* That failure's Stage3D error, or 0. */
int s3dref_error_number(void);
/* What Flash would have kept quiet about, such as a dropped draw, in the scene that this thread last rendered
   or judged: a line for each, or an empty string. Valid until its next. */
const char* s3dref_warnings(void);

s3dref_scene* s3dref_scene_load(const char* file);
/* The scene may read the files in `folder`; with NULL, none. */
s3dref_scene* s3dref_scene_parse(const char* json, size_t length, const char* folder);
void s3dref_scene_free(s3dref_scene* scene);
int s3dref_scene_frame_count(const s3dref_scene* scene); /* 0 for NULL */
/* Frames count from 0. */
s3dref_image* s3dref_scene_render(const s3dref_scene* scene, int frame);
/* Plays the scene once, and lends each frame to `receive`. */
int s3dref_scene_render_all(const s3dref_scene* scene,
                            void (*receive)(void* user, int frame, const s3dref_image* image), void* user);

/* Pixels pass to and from a PNG file as they are: neither of these premultiplies or undoes it. */
s3dref_image* s3dref_image_load(const char* png);
int s3dref_image_save(const s3dref_image* image, const char* png);
/* Writes the 16 digits that `s3dref render --hash` prints, and a zero byte. */
int s3dref_image_hash(const s3dref_image* image, char hash[17]);
/* Only for the images that this library returns, or NULL. */
void s3dref_image_free(s3dref_image* image);

/* S3DREF_DIFFERENT if the sizes differ, or more than `max_pixels` have a channel over `tolerance` away. */
int s3dref_check(const s3dref_image* expected, const s3dref_image* actual, int tolerance, int64_t max_pixels);

enum { S3DREF_DESKTOP = 0, S3DREF_STRICT = 1, S3DREF_MOBILE = 2 };

/* What is known of the GPU that drew an image. Zeros give the defaults of `s3dref check`. */
typedef struct s3dref_gpu {
  int precision;
  int subpixel_bits;
  int sample_counts; /* those that it has, joined by "or": 1 | 4 */
} s3dref_gpu;

typedef struct s3dref_verdict {
  int64_t failed_pixels;
  double judged_share; /* from 0 to 1 */
} s3dref_verdict;

/* S3DREF_DIFFERENT unless `actual` passes as that frame on a conformant GPU. The message then names
   the likely draw, and a usual suspect if one explains it. `gpu` and `verdict` may be NULL. */
int s3dref_check_ranges(const s3dref_scene* scene, int frame, const s3dref_image* actual,
                        const s3dref_gpu* gpu, s3dref_verdict* verdict);
/* The same, but what is no pass writes PICTURES.actual.png, and likewise reference, low, high, failures and
   widths. `pictures` may be NULL. */
int s3dref_scene_judge(const s3dref_scene* scene, int frame, const s3dref_image* actual,
                       const s3dref_gpu* gpu, const char* pictures, s3dref_verdict* verdict);

enum { S3DREF_PASSED = 0, S3DREF_FAILED = 1, S3DREF_INCONCLUSIVE = 3 };
/* Of this thread's latest check, or S3DREF_ERROR if that gave none. Only one against ranges is ever
   inconclusive: nothing is out of range, but too little is known to pass the image. */
int s3dref_outcome(void);

#ifdef __cplusplus
}
#endif
