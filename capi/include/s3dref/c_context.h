#pragma once

#include "s3dref/c_api.h"

/* flash.display3D.Context3D from C (docs/c-api.md). Each method is a function with ActionScript's parameters,
   in their order; an array is a pointer and a length, and a Boolean an int. A function that fails gives NULL
   or S3DREF_ERROR, and s3dref_error_number is then Flash's number, or 0 for a mistake that ActionScript
   cannot make. Use a context and its resources on one thread at a time; separate contexts share nothing. */
#ifdef __cplusplus
extern "C" {
#endif

/* clang-format off */
typedef int s3dref_blend_factor;
enum { S3DREF_BLEND_FACTOR_ZERO, S3DREF_BLEND_FACTOR_ONE, S3DREF_BLEND_FACTOR_SOURCE_COLOR,
       S3DREF_BLEND_FACTOR_SOURCE_ALPHA, S3DREF_BLEND_FACTOR_DESTINATION_COLOR,
       S3DREF_BLEND_FACTOR_DESTINATION_ALPHA, S3DREF_BLEND_FACTOR_ONE_MINUS_SOURCE_COLOR,
       S3DREF_BLEND_FACTOR_ONE_MINUS_SOURCE_ALPHA, S3DREF_BLEND_FACTOR_ONE_MINUS_DESTINATION_COLOR,
       S3DREF_BLEND_FACTOR_ONE_MINUS_DESTINATION_ALPHA };
typedef int s3dref_block_family;
enum { S3DREF_BLOCK_FAMILY_DXT, S3DREF_BLOCK_FAMILY_ETC1, S3DREF_BLOCK_FAMILY_ETC2, S3DREF_BLOCK_FAMILY_PVRTC };
typedef int s3dref_buffer_usage;
enum { S3DREF_BUFFER_USAGE_STATIC_DRAW, S3DREF_BUFFER_USAGE_DYNAMIC_DRAW };
typedef int s3dref_compare_mode;
enum { S3DREF_COMPARE_MODE_NEVER, S3DREF_COMPARE_MODE_LESS, S3DREF_COMPARE_MODE_EQUAL,
       S3DREF_COMPARE_MODE_LESS_EQUAL, S3DREF_COMPARE_MODE_GREATER, S3DREF_COMPARE_MODE_NOT_EQUAL,
       S3DREF_COMPARE_MODE_GREATER_EQUAL, S3DREF_COMPARE_MODE_ALWAYS };
typedef int s3dref_fill_mode;
enum { S3DREF_FILL_MODE_SOLID, S3DREF_FILL_MODE_WIREFRAME };
typedef int s3dref_mip_filter;
enum { S3DREF_MIP_FILTER_MIPNONE, S3DREF_MIP_FILTER_MIPNEAREST, S3DREF_MIP_FILTER_MIPLINEAR };
typedef int s3dref_profile;
enum { S3DREF_PROFILE_BASELINE_CONSTRAINED, S3DREF_PROFILE_BASELINE, S3DREF_PROFILE_BASELINE_EXTENDED,
       S3DREF_PROFILE_STANDARD_CONSTRAINED, S3DREF_PROFILE_STANDARD, S3DREF_PROFILE_STANDARD_EXTENDED,
       S3DREF_PROFILE_ENHANCED };
typedef int s3dref_program_type;
enum { S3DREF_PROGRAM_TYPE_VERTEX, S3DREF_PROGRAM_TYPE_FRAGMENT };
typedef int s3dref_stencil_action;
enum { S3DREF_STENCIL_ACTION_KEEP, S3DREF_STENCIL_ACTION_ZERO, S3DREF_STENCIL_ACTION_SET,
       S3DREF_STENCIL_ACTION_INVERT, S3DREF_STENCIL_ACTION_INCREMENT_SATURATE,
       S3DREF_STENCIL_ACTION_DECREMENT_SATURATE, S3DREF_STENCIL_ACTION_INCREMENT_WRAP,
       S3DREF_STENCIL_ACTION_DECREMENT_WRAP };
typedef int s3dref_test_order;
enum { S3DREF_TEST_ORDER_DOCUMENTED, S3DREF_TEST_ORDER_GPU };
typedef int s3dref_texture_filter;
enum { S3DREF_TEXTURE_FILTER_NEAREST, S3DREF_TEXTURE_FILTER_LINEAR, S3DREF_TEXTURE_FILTER_ANISOTROPIC2X,
       S3DREF_TEXTURE_FILTER_ANISOTROPIC4X, S3DREF_TEXTURE_FILTER_ANISOTROPIC8X,
       S3DREF_TEXTURE_FILTER_ANISOTROPIC16X };
typedef int s3dref_texture_format;
enum { S3DREF_TEXTURE_FORMAT_BGRA, S3DREF_TEXTURE_FORMAT_BGRA_PACKED4444, S3DREF_TEXTURE_FORMAT_BGR_PACKED565,
       S3DREF_TEXTURE_FORMAT_COMPRESSED, S3DREF_TEXTURE_FORMAT_COMPRESSED_ALPHA,
       S3DREF_TEXTURE_FORMAT_RGBA_HALF_FLOAT };
typedef int s3dref_triangle_face;
enum { S3DREF_TRIANGLE_FACE_NONE, S3DREF_TRIANGLE_FACE_FRONT, S3DREF_TRIANGLE_FACE_BACK,
       S3DREF_TRIANGLE_FACE_FRONT_AND_BACK };
typedef int s3dref_vertex_format;
enum { S3DREF_VERTEX_FORMAT_FLOAT1, S3DREF_VERTEX_FORMAT_FLOAT2, S3DREF_VERTEX_FORMAT_FLOAT3,
       S3DREF_VERTEX_FORMAT_FLOAT4, S3DREF_VERTEX_FORMAT_BYTES4 };
typedef int s3dref_wrap_mode;
enum { S3DREF_WRAP_MODE_CLAMP, S3DREF_WRAP_MODE_REPEAT, S3DREF_WRAP_MODE_CLAMP_U_REPEAT_V,
       S3DREF_WRAP_MODE_REPEAT_U_CLAMP_V };
/* clang-format on */

enum { S3DREF_CLEAR_COLOR = 1, S3DREF_CLEAR_DEPTH = 2, S3DREF_CLEAR_STENCIL = 4, S3DREF_CLEAR_ALL = 7 };

typedef struct s3dref_context s3dref_context;
/* A buffer, program or texture. */
typedef struct s3dref_resource s3dref_resource;

typedef struct s3dref_rectangle {
  double x;
  double y;
  double width;
  double height;
} s3dref_rectangle;

/* Zeros give the defaults. */
typedef struct s3dref_context_options {
  s3dref_test_order order; /* for its own frames; judging always uses the GPU's */
  s3dref_block_family blocks;
  int threads;      /* 0: one for each core */
  int no_recording; /* keeps memory flat, but nothing can be saved or judged */
} s3dref_context_options;

typedef struct s3dref_context_properties {
  int back_buffer_width;
  int back_buffer_height;
  int max_back_buffer_width;
  int max_back_buffer_height;
  uint64_t total_gpu_memory;
} s3dref_context_properties;

/* Lifetimes. `options` may be NULL. Contexts and resources may be freed in any order, and NULL too. Freeing a
   context disposes of it. A freed resource lives on for as long as it is bound, unless it was disposed of. */
s3dref_context* s3dref_context_new(s3dref_profile profile, const s3dref_context_options* options);
int s3dref_context_dispose(s3dref_context* context);
void s3dref_context_free(s3dref_context* context);
int s3dref_resource_dispose(s3dref_resource* resource);
void s3dref_resource_free(s3dref_resource* resource);

/* Properties. */
int s3dref_context_set_enable_error_checking(s3dref_context* context, int value);
int s3dref_context_set_ignore_resource_limits(s3dref_context* context, int value);
int s3dref_context_set_max_back_buffer_width(s3dref_context* context, int value);
int s3dref_context_set_max_back_buffer_height(s3dref_context* context, int value);
int s3dref_context_get_properties(s3dref_context* context, s3dref_context_properties* properties);

/* Frames. A num_triangles of -1 draws all that follow. */
int s3dref_context_configure_back_buffer(s3dref_context* context, int width, int height, int anti_alias,
                                         int enable_depth_and_stencil);
int s3dref_context_clear(s3dref_context* context, double red, double green, double blue, double alpha,
                         double depth, uint32_t stencil, uint32_t mask);
int s3dref_context_draw_triangles(s3dref_context* context, const s3dref_resource* index_buffer,
                                  int first_index, int num_triangles);
int s3dref_context_draw_triangles_instanced(s3dref_context* context, const s3dref_resource* index_buffer,
                                            int num_instances, int first_index, int num_triangles);
int s3dref_context_present(s3dref_context* context);

/* Making resources. */
s3dref_resource* s3dref_context_create_vertex_buffer(s3dref_context* context, int num_vertices,
                                                     int data32_per_vertex, s3dref_buffer_usage usage);
s3dref_resource* s3dref_context_create_vertex_buffer_for_instances(s3dref_context* context, int num_vertices,
                                                                   int data32_per_vertex,
                                                                   int instances_per_element,
                                                                   s3dref_buffer_usage usage);
s3dref_resource* s3dref_context_create_index_buffer(s3dref_context* context, int num_indices,
                                                    s3dref_buffer_usage usage);
s3dref_resource* s3dref_context_create_program(s3dref_context* context);
s3dref_resource* s3dref_context_create_texture(s3dref_context* context, int width, int height,
                                               s3dref_texture_format format,
                                               int optimize_for_render_to_texture, int streaming_levels);
s3dref_resource* s3dref_context_create_cube_texture(s3dref_context* context, int size,
                                                    s3dref_texture_format format,
                                                    int optimize_for_render_to_texture, int streaming_levels);
s3dref_resource* s3dref_context_create_rectangle_texture(s3dref_context* context, int width, int height,
                                                         s3dref_texture_format format,
                                                         int optimize_for_render_to_texture);
s3dref_resource* s3dref_context_create_video_texture(s3dref_context* context);

/* Shader inputs. A NULL resource unbinds. A num_registers of -1 takes as many as the vector fills. */
int s3dref_context_set_program(s3dref_context* context, const s3dref_resource* program);
int s3dref_context_set_vertex_buffer_at(s3dref_context* context, int index, const s3dref_resource* buffer,
                                        int buffer_offset, s3dref_vertex_format format);
int s3dref_context_set_texture_at(s3dref_context* context, int sampler, const s3dref_resource* texture);
int s3dref_context_set_sampler_state_at(s3dref_context* context, int sampler, s3dref_wrap_mode wrap,
                                        s3dref_texture_filter filter, s3dref_mip_filter mipfilter);
int s3dref_context_set_program_constants_from_vector(s3dref_context* context,
                                                     s3dref_program_type program_type, int first_register,
                                                     const float* data, size_t length, int num_registers);
int s3dref_context_set_program_constants_from_byte_array(s3dref_context* context,
                                                         s3dref_program_type program_type, int first_register,
                                                         int num_registers, const uint8_t* data,
                                                         size_t length, int byte_array_offset);
/* A Matrix3D's rawData: column by column. */
int s3dref_context_set_program_constants_from_matrix(s3dref_context* context,
                                                     s3dref_program_type program_type, int first_register,
                                                     const float matrix[16], int transposed_matrix);

/* Targets and fixed-function state. */
int s3dref_context_set_render_to_back_buffer(s3dref_context* context);
int s3dref_context_set_render_to_texture(s3dref_context* context, const s3dref_resource* texture,
                                         int enable_depth_and_stencil, int anti_alias, int surface_selector,
                                         int color_output_index);
int s3dref_context_set_culling(s3dref_context* context, s3dref_triangle_face triangle_face_to_cull);
int s3dref_context_set_fill_mode(s3dref_context* context, s3dref_fill_mode fill_mode);
int s3dref_context_set_scissor_rectangle(s3dref_context* context, const s3dref_rectangle* rectangle);
int s3dref_context_set_depth_test(s3dref_context* context, int depth_mask,
                                  s3dref_compare_mode pass_compare_mode);
int s3dref_context_set_stencil_reference_value(s3dref_context* context, uint32_t reference_value,
                                               uint32_t read_mask, uint32_t write_mask);
int s3dref_context_set_stencil_actions(s3dref_context* context, s3dref_triangle_face triangle_face,
                                       s3dref_compare_mode compare_mode, s3dref_stencil_action on_both_pass,
                                       s3dref_stencil_action on_depth_fail,
                                       s3dref_stencil_action on_depth_pass_stencil_fail);
int s3dref_context_set_blend_factors(s3dref_context* context, s3dref_blend_factor source_factor,
                                     s3dref_blend_factor destination_factor);
int s3dref_context_set_color_mask(s3dref_context* context, int red, int green, int blue, int alpha);

/* Uploads copy their data. Bitmaps are premultiplied, and bytes little-endian. The asynchronous ones are
   complete when they return, and their `error` events are warnings. */
int s3dref_vertex_buffer_upload_from_vector(s3dref_resource* buffer, const float* data, size_t length,
                                            int start_vertex, int num_vertices);
int s3dref_vertex_buffer_upload_from_byte_array(s3dref_resource* buffer, const uint8_t* data, size_t length,
                                                int byte_array_offset, int start_vertex, int num_vertices);
int s3dref_index_buffer_upload_from_vector(s3dref_resource* buffer, const uint32_t* data, size_t length,
                                           int start_offset, int count);
int s3dref_index_buffer_upload_from_byte_array(s3dref_resource* buffer, const uint8_t* data, size_t length,
                                               int byte_array_offset, int start_offset, int count);
int s3dref_program_upload(s3dref_resource* program, const uint8_t* vertex, size_t vertex_length,
                          const uint8_t* fragment, size_t fragment_length);

int s3dref_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source,
                                           int miplevel);
int s3dref_texture_upload_from_bitmap_data_async(s3dref_resource* texture, const s3dref_image* source,
                                                 int miplevel);
int s3dref_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data, size_t length,
                                          int byte_array_offset, int miplevel);
int s3dref_texture_upload_from_byte_array_async(s3dref_resource* texture, const uint8_t* data, size_t length,
                                                int byte_array_offset, int miplevel);
int s3dref_texture_upload_compressed_texture_from_byte_array(s3dref_resource* texture, const uint8_t* data,
                                                             size_t length, int byte_array_offset,
                                                             int is_async);

int s3dref_cube_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source,
                                                int side, int miplevel);
int s3dref_cube_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data, size_t length,
                                               int byte_array_offset, int side, int miplevel);
int s3dref_cube_texture_upload_compressed_texture_from_byte_array(s3dref_resource* texture,
                                                                  const uint8_t* data, size_t length,
                                                                  int byte_array_offset, int is_async);

int s3dref_rectangle_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source);
int s3dref_rectangle_texture_upload_from_bitmap_data_async(s3dref_resource* texture,
                                                           const s3dref_image* source);
int s3dref_rectangle_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data,
                                                    size_t length, int byte_array_offset);
int s3dref_rectangle_texture_upload_from_byte_array_async(s3dref_resource* texture, const uint8_t* data,
                                                          size_t length, int byte_array_offset);

/* Takes the place of attachNetStream and attachCamera. */
int s3dref_video_texture_upload_frame(s3dref_resource* texture, const s3dref_image* frame);

/* Reading back. `pixels` is a bitmap of that size, and `source` may be NULL. As in AIR, the first raises each
   alpha to the largest channel; the second keeps it as stored. */
int s3dref_context_draw_to_bitmap_data(s3dref_context* context, uint32_t* pixels, size_t length, int width,
                                       int height, const s3dref_rectangle* source, double dest_x,
                                       double dest_y);
int s3dref_context_copy_back_buffer(s3dref_context* context, uint32_t* pixels, size_t length, int width,
                                    int height, const s3dref_rectangle* source, double dest_x, double dest_y);
/* What the latest present showed, and what a level holds. Both are for s3dref_image_free. */
s3dref_image* s3dref_context_front_buffer(s3dref_context* context);
s3dref_image* s3dref_texture_read_pixels(s3dref_resource* texture, int side, int miplevel);

/* In these two, `length` gives the room and receives what is needed. Too little room is an error, but with
   NULL in place of the array they only measure. */
/* The back buffer's depth << 8 | stencil, row by row, with a pixel's samples side by side. */
int s3dref_context_read_depth_stencil(s3dref_context* context, uint32_t* samples, size_t* length);
/* AGAL text, of version 1, 2 or 3, to bytecode. */
int s3dref_assemble(s3dref_program_type program_type, int version, const char* text, uint8_t* bytecode,
                    size_t* length);

/* The calls so far, as one scene file. Calls that failed and changed nothing are left out. */
int s3dref_context_save(s3dref_context* context, const char* file);
/* s3dref_scene_judge for the latest frame: that of a present, or of a copy of the back buffer with its alpha
   as stored. Beside the pictures it saves PICTURES.json, the scene. */
int s3dref_context_judge(s3dref_context* context, const s3dref_image* actual, const s3dref_gpu* gpu,
                         const char* pictures, s3dref_verdict* verdict);
/* What Flash would have kept quiet about since this was last called, such as a dropped draw: a line for each,
   up to 100 different ones. Valid until the next call on the context. */
const char* s3dref_context_take_warnings(s3dref_context* context);
/* From now, by the clock; 0 for none. Past it, work is abandoned and the context is spent: all fails but
   saving, taking the warnings and freeing. Set it in each frame to limit each frame. */
int s3dref_context_set_time_limit(s3dref_context* context, double seconds);

#ifdef __cplusplus
}
#endif
