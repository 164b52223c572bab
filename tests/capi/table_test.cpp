// Holds c_context.h to the table of calls, and to the enums.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cctype>
#include <set>

#include "base/os/files.h"
#include "s3dref/c_context.h"
#include "s3dref/recorder.h"
#include "scene/play/session.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

// A new row of the table does not compile until it is here, with parameters that fit.
#define S3DREF_C(Kind, name) \
  auto functionFor(const calls::Kind&) { return s3dref_##name; }
S3DREF_C(DisposeResource, resource_dispose)
S3DREF_C(EnableErrorChecking, context_set_enable_error_checking)
S3DREF_C(IgnoreResourceLimits, context_set_ignore_resource_limits)
S3DREF_C(MaxBackBufferWidth, context_set_max_back_buffer_width)
S3DREF_C(MaxBackBufferHeight, context_set_max_back_buffer_height)
S3DREF_C(Clear, context_clear)
S3DREF_C(DrawTriangles, context_draw_triangles)
S3DREF_C(DrawTrianglesInstanced, context_draw_triangles_instanced)
S3DREF_C(Present, context_present)
S3DREF_C(CreateVertexBuffer, context_create_vertex_buffer)
S3DREF_C(CreateInstanceBuffer, context_create_vertex_buffer_for_instances)
S3DREF_C(CreateIndexBuffer, context_create_index_buffer)
S3DREF_C(CreateProgram, context_create_program)
S3DREF_C(CreateTexture, context_create_texture)
S3DREF_C(CreateCubeTexture, context_create_cube_texture)
S3DREF_C(CreateRectangleTexture, context_create_rectangle_texture)
S3DREF_C(CreateVideoTexture, context_create_video_texture)
S3DREF_C(SetProgram, context_set_program)
S3DREF_C(SetVertexBufferAt, context_set_vertex_buffer_at)
S3DREF_C(SetTextureAt, context_set_texture_at)
S3DREF_C(SetSamplerStateAt, context_set_sampler_state_at)
S3DREF_C(SetConstants, context_set_program_constants_from_vector)
S3DREF_C(SetConstantBytes, context_set_program_constants_from_byte_array)
S3DREF_C(SetConstantMatrix, context_set_program_constants_from_matrix)
S3DREF_C(SetRenderToBackBuffer, context_set_render_to_back_buffer)
S3DREF_C(SetRenderToTexture, context_set_render_to_texture)
S3DREF_C(SetCulling, context_set_culling)
S3DREF_C(SetFillMode, context_set_fill_mode)
S3DREF_C(SetScissorRectangle, context_set_scissor_rectangle)
S3DREF_C(SetDepthTest, context_set_depth_test)
S3DREF_C(SetStencilReferenceValue, context_set_stencil_reference_value)
S3DREF_C(SetStencilActions, context_set_stencil_actions)
S3DREF_C(SetBlendFactors, context_set_blend_factors)
S3DREF_C(SetColorMask, context_set_color_mask)
S3DREF_C(UploadVertices, vertex_buffer_upload_from_vector)
S3DREF_C(UploadVertexBytes, vertex_buffer_upload_from_byte_array)
S3DREF_C(UploadIndices, index_buffer_upload_from_vector)
S3DREF_C(UploadIndexBytes, index_buffer_upload_from_byte_array)
S3DREF_C(UploadProgram, program_upload)
S3DREF_C(UploadBitmap, texture_upload_from_bitmap_data)
S3DREF_C(UploadBitmapAsync, texture_upload_from_bitmap_data_async)
S3DREF_C(UploadTexels, texture_upload_from_byte_array)
S3DREF_C(UploadTexelsAsync, texture_upload_from_byte_array_async)
S3DREF_C(UploadAtf, texture_upload_compressed_texture_from_byte_array)
S3DREF_C(UploadCubeBitmap, cube_texture_upload_from_bitmap_data)
S3DREF_C(UploadCubeTexels, cube_texture_upload_from_byte_array)
S3DREF_C(UploadCubeAtf, cube_texture_upload_compressed_texture_from_byte_array)
S3DREF_C(UploadRectangleBitmap, rectangle_texture_upload_from_bitmap_data)
S3DREF_C(UploadRectangleBitmapAsync, rectangle_texture_upload_from_bitmap_data_async)
S3DREF_C(UploadRectangleTexels, rectangle_texture_upload_from_byte_array)
S3DREF_C(UploadRectangleTexelsAsync, rectangle_texture_upload_from_byte_array_async)
S3DREF_C(UploadVideoFrame, video_texture_upload_frame)
S3DREF_C(SetFloatConstants, context_set_program_constants_from_vector)
S3DREF_C(UploadFloatVertices, vertex_buffer_upload_from_vector)
#undef S3DREF_C

// These two lack the parameters that change nothing without a stage.
auto functionFor(const calls::ConfigureBackBuffer&) {
  return [](s3dref_context* context, int width, int height, int antiAlias, bool hasDepth, bool, bool) {
    return s3dref_context_configure_back_buffer(context, width, height, antiAlias, hasDepth);
  };
}
auto functionFor(const calls::DisposeContext&) {
  return [](s3dref_context* context, bool) { return s3dref_context_dispose(context); };
}
auto functionFor(const calls::DrawToBitmapData&) {
  return [](s3dref_context* context, std::optional<int> width, std::optional<int> height,
            const s3dref_rectangle* source, double x, double y) {
    s3dref_context_properties now{};
    s3dref_context_get_properties(context, &now);
    const int columns = width.value_or(std::max(1, now.back_buffer_width));
    const int rows = height.value_or(std::max(1, now.back_buffer_height));
    std::vector<std::uint32_t> pixels(std::max(0, columns * rows));
    return s3dref_context_copy_back_buffer(context, pixels.data(), pixels.size(), columns, rows, source, x,
                                           y);
  };
}

template <class Kind>
concept OfStage = std::same_as<typename Kind::Subject, Stage> || std::same_as<Kind, calls::RequestContext3D>;

// Makes a scene's calls through the C functions.
class CPlayer {
 public:
  explicit CPlayer(const scene::Script& script) : resources_(script.resources.size()) {
    const s3dref_context_options options{static_cast<int>(script.order), static_cast<int>(script.blocks), 1,
                                         0};
    context = s3dref_context_new(static_cast<int>(script.viewports.front().profile), &options);
  }
  ~CPlayer() {
    s3dref_context_free(context);
    std::ranges::for_each(resources_, s3dref_resource_free);
  }

  // Flash's number, or 0.
  template <class Kind>
  int play(const Kind& arguments, int resource) {
    const auto callOn = [&](auto* receiver) {
      return calls::withArguments(arguments, [&](const auto&... given) {
        return std::apply(functionFor(arguments), std::tuple_cat(std::tuple(receiver), this->inC(given)...));
      });
    };
    bool worked = false;
    if constexpr (Kind::kRole == calls::Role::create) {
      worked = (resources_[resource] = callOn(context)) != nullptr;
    } else if constexpr (std::same_as<typename Kind::Subject, Context3D>) {
      worked = callOn(context) == S3DREF_OK;
    } else {
      worked = callOn(resources_[resource]) == S3DREF_OK;
    }
    EXPECT_TRUE(worked || s3dref_error_number() != 0) << s3dref_message();
    return worked ? 0 : s3dref_error_number();
  }

  s3dref_context* context;

 private:
  template <calls::OneOf<bool, int, double, std::optional<int>> Plain>
  auto inC(Plain value) {
    return std::tuple(value);
  }
  template <class Enum>
  auto inC(calls::Name<Enum> name) {
    return std::tuple(name.isKnown() ? static_cast<int>(name.value) : 256);
  }
  template <class Handle>
  auto inC(calls::Ref<Handle> resource) {
    return std::tuple(resource ? resources_[resource.index] : nullptr);
  }
  template <class Element>
  auto inC(const calls::Data<Element>& data) {
    static constexpr Element kNothing{};
    return std::tuple(!data ? nullptr : data->empty() ? &kNothing : data->data(), data ? data->size() : 0);
  }
  auto inC(const calls::Matrix& matrix) { return std::tuple(matrix ? matrix->data() : nullptr); }
  auto inC(const std::optional<Rectangle>& given) {
    if (given) rectangle_ = {given->x, given->y, given->width, given->height};
    return std::tuple(given ? &rectangle_ : nullptr);
  }
  auto inC(calls::Bitmap bitmap) {
    if (bitmap != nullptr) image_ = {bitmap->width, bitmap->height, bitmap->pixels.data()};
    return std::tuple(bitmap != nullptr ? &image_ : nullptr);
  }

  std::vector<s3dref_resource*> resources_;
  s3dref_rectangle rectangle_{};
  s3dref_image image_{};
};

bool needsStage(const scene::Call& call) {
  return call.method().needsStage || call.viewport > 0 || call.is<calls::RequestContext3D>();
}

// The C functions must give the errors, the recording and the frames that the C++ methods do.
void expectSameInC(const scene::Script& script, std::set<std::size_t>& played) {
  SCOPED_TRACE(script.name);
  CPlayer player(script);
  scene::Session session{
      Stage(),
      {Context3D(script.viewports.front().profile, {script.order, script.blocks, {.threads = 1}})},
      std::vector<scene::Session::Handle>(script.resources.size()),
      {}};
  const Recorder recorder(session.contexts.front());
  for (const scene::Call& call : script.calls) {
    int thrown = 0;
    try {
      session.perform(call);
    } catch (const Stage3DError& error) {
      thrown = error.number();
    }
    call.visit([&]<class Kind>(const Kind& arguments) {
      if constexpr (!OfStage<Kind>) {
        EXPECT_EQ(player.play(arguments, call.resource), thrown) << scene::describeCall(script, call);
      }
    });
    if (thrown == call.throws) played.insert(call.arguments.index());
  }
  const ScratchFolder folder;
  ASSERT_EQ(s3dref_context_save(player.context, (folder / "c.json").c_str()), S3DREF_OK);
  EXPECT_TRUE(readTextFile(folder / "c.json") == recorder.text());
  s3dref_image* shown = s3dref_context_front_buffer(player.context);
  EXPECT_TRUE((shown != nullptr
                   ? std::vector(shown->pixels, shown->pixels + shown->width * shown->height)
                   : std::vector<std::uint32_t>()) == session.contexts.front().frontBuffer().pixels);
  s3dref_image_free(shown);
}

TEST(CContext, MakesEveryCallOfTheTableAsTheCppApiDoes) {
  std::set<std::size_t> played;
  for (const std::filesystem::path& file :
       std::filesystem::recursive_directory_iterator("reference_images")) {
    if (file.extension() != ".json") continue;
    const scene::Script script = scene::loadScript(file, {.threads = 1});
    if (std::ranges::none_of(script.calls, needsStage)) expectSameInC(script, played);
  }
  expectSameInC(scene::loadScript("tests/capi/rare_calls.json"), played);
  for (const calls::Method& method : calls::methods()) {
    EXPECT_TRUE(needsStage({method.defaults}) || played.contains(method.defaults.index()))
        << "no scene makes row " << method.defaults.index() << ", " << method.name;
  }
}

std::string inCapitals(std::string_view camelCase) {
  std::string capitals;
  for (const unsigned char letter : camelCase) {
    if (std::isupper(letter) != 0 && !capitals.empty()) capitals += '_';
    capitals += static_cast<char>(std::toupper(letter));
  }
  return capitals;
}

TEST(CContext, HasEveryValueOfEachEnumInItsOrder) {
  std::string header = readTextFile("capi/include/s3dref/c_context.h");
  std::erase_if(header, [](unsigned char letter) { return std::isspace(letter); });
  const auto expectEnum = [&](std::string_view type, EnumNames names) {
    std::string list;
    for (const std::string_view name : names)
      list += fmt::format("S3DREF_{}_{},", inCapitals(type), inCapitals(name));
    list.back() = '}';
    EXPECT_NE(header.find("enum{" + list), std::string::npos) << list;
  };
#define S3DREF_ENUM(Enum) expectEnum(#Enum, namesOf(static_cast<Enum>(0)))
  S3DREF_ENUM(BlendFactor);
  S3DREF_ENUM(BlockFamily);
  S3DREF_ENUM(BufferUsage);
  S3DREF_ENUM(CompareMode);
  S3DREF_ENUM(FillMode);
  S3DREF_ENUM(MipFilter);
  S3DREF_ENUM(Profile);
  S3DREF_ENUM(ProgramType);
  S3DREF_ENUM(StencilAction);
  S3DREF_ENUM(TestOrder);
  S3DREF_ENUM(TextureFilter);
  S3DREF_ENUM(TextureFormat);
  S3DREF_ENUM(TriangleFace);
  S3DREF_ENUM(VertexFormat);
  S3DREF_ENUM(WrapMode);
#undef S3DREF_ENUM
  EXPECT_THAT((std::vector<std::uint32_t>{S3DREF_CLEAR_COLOR, S3DREF_CLEAR_DEPTH, S3DREF_CLEAR_STENCIL,
                                          S3DREF_CLEAR_ALL}),
              testing::ElementsAre(kClearColor, kClearDepth, kClearStencil, kClearAll));
}

}  // namespace
}  // namespace s3dref::test
