/* usage: host SCENE. Prints the hash of its last frame, or why there is none. */
#include <s3dref/c_api.h>
#include <stdio.h>

int main(int argc, char** argv) {
  s3dref_scene* scene = s3dref_scene_load(argc > 1 ? argv[1] : "");
  s3dref_image* image = scene ? s3dref_scene_render(scene, S3DREF_LAST_FRAME) : NULL;
  char hash[17];
  puts(image && s3dref_image_hash(image, hash) == S3DREF_OK ? hash : s3dref_message());
  s3dref_image_free(image);
  s3dref_scene_free(scene);
  return 0;
}
