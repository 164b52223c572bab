#include <s3dref/c_context.h>
#include <stdio.h>

static void upload(s3dref_resource* program) {
  uint8_t vertex[256];
  uint8_t fragment[256];
  size_t vertex_length = sizeof vertex;
  size_t fragment_length = sizeof fragment;
  s3dref_assemble(S3DREF_PROGRAM_TYPE_VERTEX, 1, "mov op, va0", vertex, &vertex_length);
  s3dref_assemble(S3DREF_PROGRAM_TYPE_FRAGMENT, 1, "mov oc, fc0", fragment, &fragment_length);
  s3dref_program_upload(program, vertex, vertex_length, fragment, fragment_length);
}

static void print_hash(const char* title, s3dref_image* image) {
  char hash[17] = "";
  s3dref_image_hash(image, hash);
  printf("%s %s\n", title, hash);
  s3dref_image_free(image);
}

int main(void) {
  const s3dref_context_options options = {S3DREF_TEST_ORDER_GPU, S3DREF_BLOCK_FAMILY_DXT, 1, 0};
  s3dref_context* context = s3dref_context_new(S3DREF_PROFILE_BASELINE, &options);
  s3dref_context_set_time_limit(context, 300);
  s3dref_context_set_enable_error_checking(context, 1);
  s3dref_context_configure_back_buffer(context, 32, 32, 0, 1);
  if (s3dref_context_present(context) == S3DREF_ERROR) printf("error %d\n", s3dref_error_number());

  s3dref_resource* corners =
      s3dref_context_create_vertex_buffer(context, 3, 2, S3DREF_BUFFER_USAGE_STATIC_DRAW);
  s3dref_vertex_buffer_upload_from_vector(corners, (const float[]){-1, -1, 0, 1, 1, -0.5F}, 6, 0, 3);
  s3dref_resource* triangle = s3dref_context_create_index_buffer(context, 3, S3DREF_BUFFER_USAGE_STATIC_DRAW);
  s3dref_index_buffer_upload_from_vector(triangle, (const uint32_t[]){0, 1, 2}, 3, 0, 3);
  s3dref_resource* program = s3dref_context_create_program(context);
  upload(program);
  s3dref_context_set_program(context, program);
  s3dref_context_set_vertex_buffer_at(context, 0, corners, 0, S3DREF_VERTEX_FORMAT_FLOAT2);
  s3dref_context_set_program_constants_from_vector(context, S3DREF_PROGRAM_TYPE_FRAGMENT, 0,
                                                   (const float[]){0, 1, 0, 1}, 4, -1);
  s3dref_context_set_blend_factors(context, S3DREF_BLEND_FACTOR_ONE, S3DREF_BLEND_FACTOR_ONE);
  s3dref_context_clear(context, 0.4, 0, 0, 1, 1, 0, S3DREF_CLEAR_ALL);
  s3dref_context_draw_triangles(context, triangle, 0, -1);
  s3dref_context_present(context);

  s3dref_image* own = s3dref_context_front_buffer(context);
  s3dref_image* other = s3dref_image_load("scenes/other.png");
  const int status = s3dref_context_judge(context, own, NULL, NULL, NULL);
  s3dref_context_judge(context, other, NULL, NULL, NULL);
  printf("own %d, other failed %d\n", status, s3dref_outcome() == S3DREF_FAILED);
  s3dref_image_free(other);
  print_hash("live", own);

  s3dref_context_save(context, "live.json");
  s3dref_scene* saved = s3dref_scene_load("live.json");
  print_hash("saved", s3dref_scene_render(saved, S3DREF_LAST_FRAME));
  s3dref_scene_free(saved);
  s3dref_resource_free(program);
  s3dref_resource_free(triangle);
  s3dref_resource_free(corners);
  s3dref_context_free(context);
  return 0;
}
