#include <s3dref/c_api.h>
#include <stdio.h>

int main(void) {
  s3dref_scene* scene = s3dref_scene_load("scenes/floor.json");
  s3dref_image* frame = s3dref_scene_render(scene, S3DREF_LAST_FRAME);
  char hash[17];
  if (s3dref_image_hash(frame, hash) != S3DREF_OK) {
    puts(s3dref_message());
    return 1;
  }
  const s3dref_gpu gpu = {S3DREF_MOBILE, 4, 1 | 4};
  s3dref_verdict verdict;
  const int outcome = s3dref_check_ranges(scene, S3DREF_LAST_FRAME, frame, &gpu, &verdict);
  printf("C %s %d %d\n", hash, outcome, (int)verdict.failed_pixels);
  s3dref_image_free(frame);
  s3dref_scene_free(scene);
  return 0;
}
