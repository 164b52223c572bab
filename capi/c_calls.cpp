// A function for each row of the table of calls, which also gives the types that its arguments become.
#include "capi/live_context.h"

namespace {

using namespace s3dref::calls;
using namespace s3dref::capi;

template <class Kind, class... Given>
int make(s3dref_context* context, const Given&... given) {
  return statusOf([&] { required(context, "context")->live->call<Kind>(nullptr, given...); });
}

template <class Kind, class... Given>
int make(s3dref_resource* receiver, const Given&... given) {
  return statusOf([&] { required(receiver, "the resource")->live->call<Kind>(receiver, given...); });
}

template <class Kind, class... Given>
s3dref_resource* create(s3dref_context* context, const Given&... given) {
  return guarded(nullptr, [&] {
    const std::shared_ptr<LiveContext>& live = required(context, "context")->live;
    return new s3dref_resource{live, live->call<Kind>(nullptr, given...)};
  });
}

}  // namespace

int s3dref_context_dispose(s3dref_context* context) { return make<DisposeContext>(context, false); }

int s3dref_resource_dispose(s3dref_resource* resource) { return make<DisposeResource>(resource); }

int s3dref_context_set_enable_error_checking(s3dref_context* context, int value) {
  return make<EnableErrorChecking>(context, value);
}

int s3dref_context_set_ignore_resource_limits(s3dref_context* context, int value) {
  return make<IgnoreResourceLimits>(context, value);
}

int s3dref_context_set_max_back_buffer_width(s3dref_context* context, int value) {
  return make<MaxBackBufferWidth>(context, value);
}

int s3dref_context_set_max_back_buffer_height(s3dref_context* context, int value) {
  return make<MaxBackBufferHeight>(context, value);
}

int s3dref_context_configure_back_buffer(s3dref_context* context, int width, int height, int anti_alias,
                                         int enable_depth_and_stencil) {
  return make<ConfigureBackBuffer>(context, width, height, anti_alias, enable_depth_and_stencil, false,
                                   false);
}

int s3dref_context_clear(s3dref_context* context, double red, double green, double blue, double alpha,
                         double depth, uint32_t stencil, uint32_t mask) {
  return make<Clear>(context, red, green, blue, alpha, depth, stencil, mask);
}

int s3dref_context_draw_triangles(s3dref_context* context, const s3dref_resource* index_buffer,
                                  int first_index, int num_triangles) {
  return make<DrawTriangles>(context, index_buffer, first_index, num_triangles);
}

int s3dref_context_draw_triangles_instanced(s3dref_context* context, const s3dref_resource* index_buffer,
                                            int num_instances, int first_index, int num_triangles) {
  return make<DrawTrianglesInstanced>(context, index_buffer, num_instances, first_index, num_triangles);
}

int s3dref_context_present(s3dref_context* context) { return make<Present>(context); }

s3dref_resource* s3dref_context_create_vertex_buffer(s3dref_context* context, int num_vertices,
                                                     int data32_per_vertex, s3dref_buffer_usage usage) {
  return create<CreateVertexBuffer>(context, num_vertices, data32_per_vertex, usage);
}

s3dref_resource* s3dref_context_create_vertex_buffer_for_instances(s3dref_context* context, int num_vertices,
                                                                   int data32_per_vertex,
                                                                   int instances_per_element,
                                                                   s3dref_buffer_usage usage) {
  return create<CreateInstanceBuffer>(context, num_vertices, data32_per_vertex, instances_per_element, usage);
}

s3dref_resource* s3dref_context_create_index_buffer(s3dref_context* context, int num_indices,
                                                    s3dref_buffer_usage usage) {
  return create<CreateIndexBuffer>(context, num_indices, usage);
}

s3dref_resource* s3dref_context_create_program(s3dref_context* context) {
  return create<CreateProgram>(context);
}

s3dref_resource* s3dref_context_create_texture(s3dref_context* context, int width, int height,
                                               s3dref_texture_format format,
                                               int optimize_for_render_to_texture, int streaming_levels) {
  return create<CreateTexture>(context, width, height, format, optimize_for_render_to_texture,
                               streaming_levels);
}

s3dref_resource* s3dref_context_create_cube_texture(s3dref_context* context, int size,
                                                    s3dref_texture_format format,
                                                    int optimize_for_render_to_texture,
                                                    int streaming_levels) {
  return create<CreateCubeTexture>(context, size, format, optimize_for_render_to_texture, streaming_levels);
}

s3dref_resource* s3dref_context_create_rectangle_texture(s3dref_context* context, int width, int height,
                                                         s3dref_texture_format format,
                                                         int optimize_for_render_to_texture) {
  return create<CreateRectangleTexture>(context, width, height, format, optimize_for_render_to_texture);
}

s3dref_resource* s3dref_context_create_video_texture(s3dref_context* context) {
  return create<CreateVideoTexture>(context);
}

int s3dref_context_set_program(s3dref_context* context, const s3dref_resource* program) {
  return make<SetProgram>(context, program);
}

int s3dref_context_set_vertex_buffer_at(s3dref_context* context, int index, const s3dref_resource* buffer,
                                        int buffer_offset, s3dref_vertex_format format) {
  return make<SetVertexBufferAt>(context, index, buffer, buffer_offset, format);
}

int s3dref_context_set_texture_at(s3dref_context* context, int sampler, const s3dref_resource* texture) {
  return make<SetTextureAt>(context, sampler, texture);
}

int s3dref_context_set_sampler_state_at(s3dref_context* context, int sampler, s3dref_wrap_mode wrap,
                                        s3dref_texture_filter filter, s3dref_mip_filter mipfilter) {
  return make<SetSamplerStateAt>(context, sampler, wrap, filter, mipfilter);
}

int s3dref_context_set_program_constants_from_vector(s3dref_context* context,
                                                     s3dref_program_type program_type, int first_register,
                                                     const float* data, size_t length, int num_registers) {
  return make<SetConstants>(context, program_type, first_register, std::pair(data, length), num_registers);
}

int s3dref_context_set_program_constants_from_byte_array(s3dref_context* context,
                                                         s3dref_program_type program_type, int first_register,
                                                         int num_registers, const uint8_t* data,
                                                         size_t length, int byte_array_offset) {
  return make<SetConstantBytes>(context, program_type, first_register, num_registers, std::pair(data, length),
                                byte_array_offset);
}

int s3dref_context_set_program_constants_from_matrix(s3dref_context* context,
                                                     s3dref_program_type program_type, int first_register,
                                                     const float matrix[16], int transposed_matrix) {
  return make<SetConstantMatrix>(context, program_type, first_register, std::pair(matrix, std::size_t{16}),
                                 transposed_matrix);
}

int s3dref_context_set_render_to_back_buffer(s3dref_context* context) {
  return make<SetRenderToBackBuffer>(context);
}

int s3dref_context_set_render_to_texture(s3dref_context* context, const s3dref_resource* texture,
                                         int enable_depth_and_stencil, int anti_alias, int surface_selector,
                                         int color_output_index) {
  return make<SetRenderToTexture>(context, texture, enable_depth_and_stencil, anti_alias, surface_selector,
                                  color_output_index);
}

int s3dref_context_set_culling(s3dref_context* context, s3dref_triangle_face triangle_face_to_cull) {
  return make<SetCulling>(context, triangle_face_to_cull);
}

int s3dref_context_set_fill_mode(s3dref_context* context, s3dref_fill_mode fill_mode) {
  return make<SetFillMode>(context, fill_mode);
}

int s3dref_context_set_scissor_rectangle(s3dref_context* context, const s3dref_rectangle* rectangle) {
  return make<SetScissorRectangle>(context, rectangle);
}

int s3dref_context_set_depth_test(s3dref_context* context, int depth_mask,
                                  s3dref_compare_mode pass_compare_mode) {
  return make<SetDepthTest>(context, depth_mask, pass_compare_mode);
}

int s3dref_context_set_stencil_reference_value(s3dref_context* context, uint32_t reference_value,
                                               uint32_t read_mask, uint32_t write_mask) {
  return make<SetStencilReferenceValue>(context, reference_value, read_mask, write_mask);
}

int s3dref_context_set_stencil_actions(s3dref_context* context, s3dref_triangle_face triangle_face,
                                       s3dref_compare_mode compare_mode, s3dref_stencil_action on_both_pass,
                                       s3dref_stencil_action on_depth_fail,
                                       s3dref_stencil_action on_depth_pass_stencil_fail) {
  return make<SetStencilActions>(context, triangle_face, compare_mode, on_both_pass, on_depth_fail,
                                 on_depth_pass_stencil_fail);
}

int s3dref_context_set_blend_factors(s3dref_context* context, s3dref_blend_factor source_factor,
                                     s3dref_blend_factor destination_factor) {
  return make<SetBlendFactors>(context, source_factor, destination_factor);
}

int s3dref_context_set_color_mask(s3dref_context* context, int red, int green, int blue, int alpha) {
  return make<SetColorMask>(context, red, green, blue, alpha);
}

int s3dref_vertex_buffer_upload_from_vector(s3dref_resource* buffer, const float* data, size_t length,
                                            int start_vertex, int num_vertices) {
  return make<UploadVertices>(buffer, std::pair(data, length), start_vertex, num_vertices);
}

int s3dref_vertex_buffer_upload_from_byte_array(s3dref_resource* buffer, const uint8_t* data, size_t length,
                                                int byte_array_offset, int start_vertex, int num_vertices) {
  return make<UploadVertexBytes>(buffer, std::pair(data, length), byte_array_offset, start_vertex,
                                 num_vertices);
}

int s3dref_index_buffer_upload_from_vector(s3dref_resource* buffer, const uint32_t* data, size_t length,
                                           int start_offset, int count) {
  return make<UploadIndices>(buffer, std::pair(data, length), start_offset, count);
}

int s3dref_index_buffer_upload_from_byte_array(s3dref_resource* buffer, const uint8_t* data, size_t length,
                                               int byte_array_offset, int start_offset, int count) {
  return make<UploadIndexBytes>(buffer, std::pair(data, length), byte_array_offset, start_offset, count);
}

int s3dref_program_upload(s3dref_resource* program, const uint8_t* vertex, size_t vertex_length,
                          const uint8_t* fragment, size_t fragment_length) {
  return make<UploadProgram>(program, std::pair(vertex, vertex_length), std::pair(fragment, fragment_length));
}

int s3dref_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source,
                                           int miplevel) {
  return make<UploadBitmap>(texture, source, miplevel);
}

int s3dref_texture_upload_from_bitmap_data_async(s3dref_resource* texture, const s3dref_image* source,
                                                 int miplevel) {
  return make<UploadBitmapAsync>(texture, source, miplevel);
}

int s3dref_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data, size_t length,
                                          int byte_array_offset, int miplevel) {
  return make<UploadTexels>(texture, std::pair(data, length), byte_array_offset, miplevel);
}

int s3dref_texture_upload_from_byte_array_async(s3dref_resource* texture, const uint8_t* data, size_t length,
                                                int byte_array_offset, int miplevel) {
  return make<UploadTexelsAsync>(texture, std::pair(data, length), byte_array_offset, miplevel);
}

int s3dref_texture_upload_compressed_texture_from_byte_array(s3dref_resource* texture, const uint8_t* data,
                                                             size_t length, int byte_array_offset,
                                                             int is_async) {
  return make<UploadAtf>(texture, std::pair(data, length), byte_array_offset, is_async);
}

int s3dref_cube_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source,
                                                int side, int miplevel) {
  return make<UploadCubeBitmap>(texture, source, side, miplevel);
}

int s3dref_cube_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data, size_t length,
                                               int byte_array_offset, int side, int miplevel) {
  return make<UploadCubeTexels>(texture, std::pair(data, length), byte_array_offset, side, miplevel);
}

int s3dref_cube_texture_upload_compressed_texture_from_byte_array(s3dref_resource* texture,
                                                                  const uint8_t* data, size_t length,
                                                                  int byte_array_offset, int is_async) {
  return make<UploadCubeAtf>(texture, std::pair(data, length), byte_array_offset, is_async);
}

int s3dref_rectangle_texture_upload_from_bitmap_data(s3dref_resource* texture, const s3dref_image* source) {
  return make<UploadRectangleBitmap>(texture, source);
}

int s3dref_rectangle_texture_upload_from_bitmap_data_async(s3dref_resource* texture,
                                                           const s3dref_image* source) {
  return make<UploadRectangleBitmapAsync>(texture, source);
}

int s3dref_rectangle_texture_upload_from_byte_array(s3dref_resource* texture, const uint8_t* data,
                                                    size_t length, int byte_array_offset) {
  return make<UploadRectangleTexels>(texture, std::pair(data, length), byte_array_offset);
}

int s3dref_rectangle_texture_upload_from_byte_array_async(s3dref_resource* texture, const uint8_t* data,
                                                          size_t length, int byte_array_offset) {
  return make<UploadRectangleTexelsAsync>(texture, std::pair(data, length), byte_array_offset);
}

int s3dref_video_texture_upload_frame(s3dref_resource* texture, const s3dref_image* frame) {
  return make<UploadVideoFrame>(texture, frame);
}
