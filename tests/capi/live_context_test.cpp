#include <gmock/gmock.h>

#include <array>
#include <climits>
#include <cmath>
#include <thread>
#include <utility>

#include "s3dref/c_context.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::HasSubstr;

// Ready to fill a 32x32 back buffer with one triangle.
class LiveContext : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(s3dref_context_configure_back_buffer(context, 32, 32, 0, 1), S3DREF_OK);
    const std::array<float, 6> places = {-1, -1, -1, 3, 3, -1};
    const std::array<std::uint32_t, 3> order = {0, 1, 2};
    const std::vector vertex = assembled(S3DREF_PROGRAM_TYPE_VERTEX, "mov op, va0");
    const std::vector fragment = assembled(S3DREF_PROGRAM_TYPE_FRAGMENT, "mov oc, fc0");
    ASSERT_THAT(
        (std::array{
            s3dref_vertex_buffer_upload_from_vector(corners, places.data(), 6, 0, 3),
            s3dref_index_buffer_upload_from_vector(triangle, order.data(), 3, 0, 3),
            s3dref_program_upload(program, vertex.data(), vertex.size(), fragment.data(), fragment.size()),
            s3dref_context_set_program(context, program),
            s3dref_context_set_vertex_buffer_at(context, 0, corners, 0, S3DREF_VERTEX_FORMAT_FLOAT2)}),
        testing::Each(S3DREF_OK));
  }
  void TearDown() override {
    for (s3dref_resource* resource : {corners, triangle, program, texture}) s3dref_resource_free(resource);
    s3dref_context_free(context);
  }

  static std::vector<std::uint8_t> assembled(int type, const char* text) {
    std::size_t length = 0;
    EXPECT_EQ(s3dref_assemble(type, 1, text, nullptr, &length), S3DREF_OK);
    std::vector<std::uint8_t> code(length);
    EXPECT_EQ(s3dref_assemble(type, 1, text, code.data(), &length), S3DREF_OK);
    return code;
  }

  int draw(std::array<float, 4> colour) {
    s3dref_context_clear(context, 0, 0, 0, 1, 1, 5, S3DREF_CLEAR_ALL);
    s3dref_context_set_program_constants_from_vector(context, S3DREF_PROGRAM_TYPE_FRAGMENT, 0, colour.data(),
                                                     4, -1);
    return s3dref_context_draw_triangles(context, triangle, 0, -1);
  }

  int judgeAll(std::uint32_t colour, const char* pictures = nullptr) {
    pixels.fill(colour);
    const s3dref_image image{32, 32, pixels.data()};
    return s3dref_context_judge(context, &image, nullptr, pictures, nullptr);
  }

  s3dref_context* context = s3dref_context_new(S3DREF_PROFILE_BASELINE, nullptr);
  s3dref_resource* corners = s3dref_context_create_vertex_buffer(context, 3, 2, 0);
  s3dref_resource* triangle = s3dref_context_create_index_buffer(context, 3, 0);
  s3dref_resource* program = s3dref_context_create_program(context);
  s3dref_resource* texture = s3dref_context_create_texture(context, 2, 2, S3DREF_TEXTURE_FORMAT_BGRA, 0, 0);
  std::array<std::uint32_t, 1024> pixels{};
};

std::string failureOf(int status) {
  return status == S3DREF_ERROR ? std::to_string(s3dref_error_number()) + " " + s3dref_message()
                                : "no failure";
}
std::string failureOf(const void* made) { return failureOf(made == nullptr ? S3DREF_ERROR : S3DREF_OK); }

#define EXPECT_FAILURE(call, pattern) EXPECT_THAT(failureOf(call), testing::ContainsRegex("^" pattern))

TEST_F(LiveContext, JudgesTheLatestFrameAndKeepsItsScene) {
  EXPECT_FAILURE(judgeAll(0), "0 there is no frame to judge");
  EXPECT_EQ(s3dref_outcome(), S3DREF_ERROR);
  const ScratchFolder folder;
  const std::string stem = folder / "out/frame";
  for (const float red : {0.0F, 1.0F}) {
    draw({red, 0, 0, 1});
    s3dref_context_present(context);
  }
  draw({0, 1, 0, 1});
  EXPECT_EQ(judgeAll(0xFFFF0000, stem.c_str()), S3DREF_OK);
  EXPECT_TRUE(is_empty(folder.path()));

  EXPECT_EQ(judgeAll(0xFF0000FF, stem.c_str()), S3DREF_DIFFERENT);
  EXPECT_EQ(s3dref_outcome(), S3DREF_FAILED);
  EXPECT_THAT(s3dref_message(), AllOf(HasSubstr("red and blue are swapped"), HasSubstr(stem + ".json")));
  s3dref_scene* scene = s3dref_scene_load((stem + ".json").c_str());
  s3dref_image* reference = s3dref_image_load((stem + ".reference.png").c_str());
  EXPECT_EQ(s3dref_scene_frame_count(scene), 2);
  EXPECT_EQ(s3dref_scene_judge(scene, 1, reference, nullptr, nullptr, nullptr), S3DREF_OK);
  s3dref_image_free(reference);
  s3dref_scene_free(scene);

  s3dref_context_copy_back_buffer(context, pixels.data(), pixels.size(), 32, 32, nullptr, 0, 0);
  EXPECT_EQ(judgeAll(0xFF00FF00), S3DREF_OK);
}

TEST_F(LiveContext, ReadsBackColoursDepthsAndTexels) {
  draw({1, 0, 0, 0});
  const s3dref_rectangle one{0, 0, 1, 1};
  pixels.fill(7);
  s3dref_context_draw_to_bitmap_data(context, pixels.data(), 3, 3, 1, &one, 0, 0);
  s3dref_context_copy_back_buffer(context, pixels.data(), 3, 3, 1, &one, 2, 0);
  EXPECT_THAT(std::vector(&pixels[0], &pixels[4]), testing::ElementsAre(0xFFFF0000, 7, 0x00FF0000, 7));

  const s3dref_image bitmap{2, 2, pixels.data()};
  s3dref_texture_upload_from_bitmap_data(texture, &bitmap, 0);
  s3dref_image* texels = s3dref_texture_read_pixels(texture, 0, 0);
  EXPECT_EQ(s3dref_check(&bitmap, texels, 0, 0), S3DREF_OK);
  s3dref_image_free(texels);

  std::size_t length = pixels.size();
  EXPECT_EQ(s3dref_context_read_depth_stencil(context, pixels.data(), &length), S3DREF_OK);
  EXPECT_THAT(pixels, testing::Each(5));

  s3dref_context_properties properties{};
  s3dref_context_set_max_back_buffer_height(context, 50);
  s3dref_context_get_properties(context, &properties);
  EXPECT_THAT(properties, testing::FieldsAre(32, 32, testing::Gt(50), 50, testing::Gt(16)));
}

TEST_F(LiveContext, WarnsOnceOfWhatErrorCheckingWouldThrow) {
  for (int i = 0; i < 3; ++i) EXPECT_EQ(s3dref_context_present(context), S3DREF_OK);
  EXPECT_THAT(s3dref_context_take_warnings(context), testing::MatchesRegex("present: Error #3692[^\n]*\n"));
  EXPECT_STREQ(s3dref_context_take_warnings(context), "");
  s3dref_context_set_enable_error_checking(context, 1);
  EXPECT_FAILURE(s3dref_context_present(context), "3692 Error #3692");
}

TEST_F(LiveContext, RefusesNulls) {
  EXPECT_FAILURE(s3dref_context_present(nullptr), "0 context is NULL");
  EXPECT_FAILURE(s3dref_context_create_program(nullptr), "0 context is NULL");
  EXPECT_FAILURE(s3dref_context_front_buffer(nullptr), "0 context is NULL");
  EXPECT_FAILURE(s3dref_context_take_warnings(nullptr), "0 context is NULL");
  EXPECT_FAILURE(s3dref_context_set_time_limit(nullptr, 1), "0 context is NULL");
  EXPECT_FAILURE(s3dref_context_judge(nullptr, nullptr, nullptr, nullptr, nullptr), "0 context is NULL");
  EXPECT_FAILURE(s3dref_resource_dispose(nullptr), "0 the resource is NULL");
  EXPECT_FAILURE(s3dref_texture_read_pixels(nullptr, 0, 0), "0 texture is NULL");
  EXPECT_FAILURE(s3dref_context_get_properties(context, nullptr), "0 properties is NULL");
  EXPECT_FAILURE(s3dref_context_save(context, nullptr), "0 file is NULL");
  EXPECT_FAILURE(s3dref_context_read_depth_stencil(context, pixels.data(), nullptr), "0 length is NULL");
  EXPECT_FAILURE(s3dref_context_copy_back_buffer(context, nullptr, 1, 1, 1, nullptr, 0, 0),
                 "0 pixels is NULL");
  EXPECT_FAILURE(s3dref_assemble(0, 1, nullptr, nullptr, nullptr), "0 text is NULL");
  EXPECT_FAILURE(s3dref_vertex_buffer_upload_from_vector(corners, nullptr, 6, 0, 3), "2007 .*data");
  EXPECT_FAILURE(s3dref_context_set_program_constants_from_matrix(context, 0, 0, nullptr, 0),
                 "2007 .*matrix");
  EXPECT_FAILURE(s3dref_texture_upload_from_bitmap_data(texture, nullptr, 0), "2007 .*source");
  const s3dref_image hollow{2, 2, nullptr};
  EXPECT_FAILURE(s3dref_texture_upload_from_bitmap_data(texture, &hollow, 0), "0 pixels is NULL");
  s3dref_context_free(nullptr);
  s3dref_resource_free(nullptr);
}

TEST_F(LiveContext, RefusesShortArraysAndImpossibleValues) {
  std::vector<std::uint8_t> bytes(5);
  const std::vector<float> numbers(5);
  std::size_t length = bytes.size();
  EXPECT_FAILURE(s3dref_assemble(0, 1, "mov op, va0", bytes.data(), &length), "0 the length is 5, and 31");
  EXPECT_FAILURE(s3dref_assemble(0, 1, "move op, va0", nullptr, &length), "0 line 1");
  EXPECT_FAILURE(s3dref_context_read_depth_stencil(context, pixels.data(), &length),
                 "0 the length is 31, and 1024");
  EXPECT_FAILURE(
      s3dref_context_draw_to_bitmap_data(context, pixels.data(), 1024, INT_MAX, INT_MAX, nullptr, 0, 0),
      "0 the length is 1024");
  EXPECT_FAILURE(s3dref_context_draw_to_bitmap_data(context, pixels.data(), 1024, -1, -1, nullptr, 0, 0),
                 "2015 ");
  EXPECT_FAILURE(s3dref_vertex_buffer_upload_from_vector(corners, numbers.data(), 5, 0, 3), "3669 ");
  EXPECT_FAILURE(s3dref_vertex_buffer_upload_from_vector(corners, numbers.data(), 5, INT_MAX, INT_MAX),
                 "3669 ");
  EXPECT_FAILURE(s3dref_index_buffer_upload_from_byte_array(triangle, bytes.data(), 5, 0, 0, 3), "3669 ");
  EXPECT_FAILURE(s3dref_texture_upload_from_byte_array(texture, bytes.data(), 5, -1, 0), "3669 ");
  EXPECT_FAILURE(s3dref_texture_upload_compressed_texture_from_byte_array(texture, bytes.data(), 5, 0, 0),
                 "3[0-9]{3} ");
  EXPECT_FAILURE(s3dref_program_upload(program, bytes.data(), 5, bytes.data(), 0), "3[0-9]{3} ");
  EXPECT_FAILURE(s3dref_context_set_program_constants_from_vector(context, 0, 0, numbers.data(), 5, 2),
                 "3669 ");
  EXPECT_FAILURE(s3dref_texture_read_pixels(texture, 0, -1), "3674 ");
  for (const int value : {-256, -1, 100, 256}) {
    const s3dref_context_options order{value, 0, 0, 0};
    const s3dref_context_options blocks{0, value, 0, 0};
    EXPECT_FAILURE(s3dref_context_set_culling(context, value), "2008 ");
    EXPECT_FAILURE(s3dref_context_new(value, nullptr), "2008 .*profile");
    EXPECT_FAILURE(s3dref_context_new(0, &order), "2008 .*order");
    EXPECT_FAILURE(s3dref_context_new(0, &blocks), "2008 .*blocks");
    EXPECT_FAILURE(s3dref_assemble(value, 1, "", nullptr, &length), "2008 ");
  }
  const s3dref_context_options threads{0, 0, INT_MAX, 0};
  EXPECT_FAILURE(s3dref_context_new(0, &threads), "0 threads is");
  for (const double seconds : {-1.0, 1e300, std::nan("")})
    EXPECT_FAILURE(s3dref_context_set_time_limit(context, seconds), "0 a time limit cannot");
}

TEST_F(LiveContext, RefusesResourcesOfAnotherKindOrContextAndGoesOnRecording) {
  EXPECT_FAILURE(s3dref_context_draw_triangles(context, corners, 0, -1),
                 "0 this call takes no VertexBuffer3D");
  EXPECT_FAILURE(s3dref_context_set_texture_at(context, 0, program), "0 this call takes no Program3D");
  EXPECT_FAILURE(s3dref_cube_texture_upload_from_bitmap_data(texture, nullptr, 0, 0),
                 "0 this call takes no Texture");
  EXPECT_FAILURE(s3dref_texture_read_pixels(program, 0, 0), "0 the resource is no texture");

  const s3dref_context_options options{0, 0, 1, 1};
  s3dref_context* other = s3dref_context_new(S3DREF_PROFILE_BASELINE, &options);
  s3dref_resource* foreign = s3dref_context_create_program(other);
  EXPECT_FAILURE(s3dref_context_set_program(context, foreign), "0 the resource belongs to another context");
  EXPECT_FAILURE(s3dref_context_save(other, "never.json"), "0 .*no_recording");
  EXPECT_FAILURE(s3dref_context_front_buffer(other), "0 there is no back buffer");
  s3dref_context_free(other);
  s3dref_resource_free(foreign);

  draw({1, 0, 0, 1});
  s3dref_context_present(context);
  EXPECT_EQ(judgeAll(0xFFFF0000), S3DREF_OK);
}

TEST_F(LiveContext, KeepsWhatIsFreedWhileBoundButNotWhatIsDisposedOf) {
  s3dref_context_set_enable_error_checking(context, 1);
  s3dref_resource_free(std::exchange(corners, nullptr));
  EXPECT_EQ(draw({1, 0, 0, 1}), S3DREF_OK);
  s3dref_context_present(context);
  EXPECT_EQ(judgeAll(0xFFFF0000), S3DREF_OK);

  for (int i = 0; i < 2; ++i) EXPECT_EQ(s3dref_resource_dispose(program), S3DREF_OK);
  EXPECT_FAILURE(draw({}), "3600 ");
  EXPECT_EQ(s3dref_context_dispose(context), S3DREF_OK);
  EXPECT_FAILURE(draw({}), "3694 ");
  EXPECT_FAILURE(s3dref_context_create_program(context), "3694 ");
  s3dref_context_free(std::exchange(context, nullptr));
  EXPECT_FAILURE(s3dref_index_buffer_upload_from_vector(triangle, pixels.data(), 3, 0, 3), "3694 ");
  EXPECT_FAILURE(s3dref_texture_read_pixels(texture, 0, 0), "3694 ");
}

TEST_F(LiveContext, GivesNoFrameAfterItsTimeLimitButCanBeSaved) {
  ASSERT_EQ(s3dref_context_set_time_limit(context, 1e6), S3DREF_OK);
  draw({1, 0, 0, 1});
  s3dref_context_present(context);
  EXPECT_EQ(judgeAll(0xFFFF0000), S3DREF_OK);

  ASSERT_EQ(s3dref_context_set_time_limit(context, 1e-6), S3DREF_OK);
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
  EXPECT_FAILURE(draw({}), "0 .*time limit");
  EXPECT_FAILURE(s3dref_context_front_buffer(context), "0 .*time limit");
  EXPECT_FAILURE(judgeAll(0xFFFF0000), "0 .*time limit");
  EXPECT_FAILURE(s3dref_context_set_time_limit(context, 0), "0 .*time limit");
  const ScratchFolder folder;
  EXPECT_EQ(s3dref_context_save(context, (folder / "late.json").c_str()), S3DREF_OK);
}

}  // namespace
}  // namespace s3dref::test
