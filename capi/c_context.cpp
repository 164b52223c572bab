// The functions of a live context that are no row of the table of calls.
#include <fmt/format.h>

#include <functional>
#include <stdexcept>
#include <utility>

#include "capi/live_context.h"
#include "s3dref/agal.h"
#include "stage3d/state/errors.h"

namespace {

using namespace s3dref::capi;
using s3dref::BitmapData;
using s3dref::Context3D;

LiveContext& liveOf(s3dref_context* context) { return *required(context, "context")->live; }

void requireRoom(std::size_t room, std::size_t needed) {
  if (room < needed)
    throw std::invalid_argument(fmt::format("the length is {}, and {} is needed", room, needed));
}

template <class Element>
void handOver(const std::vector<Element>& elements, Element* destination, std::size_t* length) {
  const std::size_t room = std::exchange(*required(length, "length"), elements.size());
  if (destination == nullptr) return;
  requireRoom(room, elements.size());
  std::ranges::copy(elements, destination);
}

s3dref_image* imageUnlessEmpty(BitmapData bitmap, const char* otherwise) {
  if (bitmap.pixels.empty()) throw std::invalid_argument(otherwise);
  return new OwnedImage(std::move(bitmap));
}

int copyOut(decltype(&Context3D::copyBackBuffer) copy, s3dref_context* context, std::uint32_t* pixels,
            std::size_t length, int width, int height, const s3dref_rectangle* source,
            s3dref::Point destination) {
  return statusOf([&] {
    BitmapData bitmap;  // an empty one is left to Flash's own error
    if (width > 0 && height > 0) {
      requireRoom(length, static_cast<std::size_t>(width) * height);
      const s3dref_image given{width, height, pixels};
      bitmap = copyOf(&given, "the bitmap");
    }
    // AIR treats a call that has neither differently.
    const bool isPlaced = source != nullptr || destination.x != 0 || destination.y != 0;
    const BitmapData filled = liveOf(context).inTime([&](Context3D& self) {
      (self.*copy)(bitmap, rectangleFrom(source), isPlaced ? std::optional(destination) : std::nullopt);
      return std::move(bitmap);
    });
    std::ranges::copy(filled.pixels, pixels);
  });
}

}  // namespace

s3dref_context* s3dref_context_new(s3dref_profile profile, const s3dref_context_options* options) {
  return guarded(nullptr, [&] {
    return new s3dref_context{
        std::make_shared<LiveContext>(profile, options != nullptr ? *options : s3dref_context_options{})};
  });
}

void s3dref_context_free(s3dref_context* context) {
  if (context != nullptr) context->live->close();
  delete context;
}

void s3dref_resource_free(s3dref_resource* resource) { delete resource; }

int s3dref_context_get_properties(s3dref_context* context, s3dref_context_properties* properties) {
  return statusOf([&] {
    *required(properties, "properties") = liveOf(context).inTime([](const Context3D& self) {
      return s3dref_context_properties{self.backBufferWidth(), self.backBufferHeight(),
                                       self.maxBackBufferWidth(), self.maxBackBufferHeight(),
                                       self.totalGPUMemory()};
    });
  });
}

int s3dref_context_draw_to_bitmap_data(s3dref_context* context, uint32_t* pixels, size_t length, int width,
                                       int height, const s3dref_rectangle* source, double dest_x,
                                       double dest_y) {
  return copyOut(&Context3D::drawToBitmapData, context, pixels, length, width, height, source,
                 {dest_x, dest_y});
}

int s3dref_context_copy_back_buffer(s3dref_context* context, uint32_t* pixels, size_t length, int width,
                                    int height, const s3dref_rectangle* source, double dest_x,
                                    double dest_y) {
  return copyOut(&Context3D::copyBackBuffer, context, pixels, length, width, height, source,
                 {dest_x, dest_y});
}

s3dref_image* s3dref_context_front_buffer(s3dref_context* context) {
  return guarded(nullptr, [&] {
    return imageUnlessEmpty(liveOf(context).inTime(std::mem_fn(&Context3D::frontBuffer)),
                            "there is no back buffer");
  });
}

s3dref_image* s3dref_texture_read_pixels(s3dref_resource* texture, int side, int miplevel) {
  const auto read = [&]<class Handle>(const Handle& handle) -> BitmapData {
    if constexpr (std::derived_from<Handle, s3dref::TextureBase>) return handle.readPixels(side, miplevel);
    throw std::invalid_argument("the resource is no texture");
  };
  return guarded(nullptr, [&] {
    LiveContext& live = *required(texture, "texture")->live;
    return imageUnlessEmpty(live.inTime([&](Context3D&) { return std::visit(read, texture->handle); }),
                            "the video texture has had no frame");
  });
}

int s3dref_context_read_depth_stencil(s3dref_context* context, uint32_t* samples, size_t* length) {
  return statusOf(
      [&] { handOver(liveOf(context).inTime(std::mem_fn(&Context3D::readDepthStencil)), samples, length); });
}

int s3dref_assemble(s3dref_program_type program_type, int version, const char* text, uint8_t* bytecode,
                    size_t* length) {
  return statusOf([&] {
    const auto type = s3dref::stage3d::accepted(enumFrom<s3dref::ProgramType>(program_type), "programType");
    handOver(assembleAgal(type, required(text, "text"), {.version = version}).bytecode, bytecode, length);
  });
}

int s3dref_context_save(s3dref_context* context, const char* file) {
  return statusOf([&] { liveOf(context).recorder().save(required(file, "file")); });
}

int s3dref_context_judge(s3dref_context* context, const s3dref_image* actual, const s3dref_gpu* gpu,
                         const char* pictures, s3dref_verdict* verdict) {
  return judgementOf([&] {
    return liveOf(context).judgeLatestFrame({S3DREF_LAST_FRAME, actual, gpu, pictures, verdict});
  });
}

const char* s3dref_context_take_warnings(s3dref_context* context) {
  return guarded(nullptr, [&] { return liveOf(context).takeWarnings(); });
}

int s3dref_context_set_time_limit(s3dref_context* context, double seconds) {
  return statusOf([&] { liveOf(context).setTimeLimit(seconds); });
}
