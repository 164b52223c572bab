#include "stage3d/state/errors.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace s3dref {

Stage3DError::Stage3DError(ErrorClass errorClass, int number, const std::string& message,
                           const std::string& cause)
    : std::runtime_error(fmt::format("{} #{}: {}{}", nameOf(errorClass), number, message,
                                     cause.empty() ? "" : " (" + cause + ")")),
      class_(errorClass),
      number_(number),
      message_(message),
      cause_(cause) {}

namespace stage3d {
namespace {

constexpr auto kPlain = ErrorClass::Error;
constexpr auto kArgument = ErrorClass::ArgumentError;
constexpr auto kRange = ErrorClass::RangeError;
constexpr auto kType = ErrorClass::TypeError;

constexpr auto kErrorTexts = std::to_array<ErrorText>({
    {1009, kType, "Cannot access a property or method of a null object reference."},
    {2004, kPlain, "One of the parameters is invalid."},
    {2006, kRange, "The supplied index is out of bounds."},
    {2007, kType, "Parameter %1 must be non-null."},
    {2008, kArgument, "Parameter %1 must be one of the accepted values."},
    {2015, kArgument, "Invalid BitmapData."},
    {3600, kPlain, "No valid program set."},
    {3601, kPlain, "No valid index buffer set."},
    {3602, kPlain, "Sanity check on parameters failed, %1 triangles and %2 index offset."},
    {3603, kRange,
     "Not enough indices in this buffer. %1 triangles at offset %2, but there are only %3 indices in "
     "buffer."},
    {3604, kPlain, "Sampler %1 binds a texture that is also bound for render to texture."},
    {3605, kPlain, "Sampler %1 binds an invalid texture."},
    {3607, kPlain, "Stream %1 is set but not used by the current vertex program."},
    {3608, kPlain, "Stream %1 is invalid."},
    {3609, kRange, "Stream %1 does not have enough vertices."},
    {3610, kRange, "Stream %1 vertex offset is out of bounds"},
    {3611, kPlain, "Stream %1 is read by the current vertex program but not set."},
    {3663, kPlain, "Sampler %1 binds an undefined texture."},
    {3669, kRange, "Bad input size."},
    {3670, kArgument, "Buffer too big."},
    {3671, kArgument, "Buffer has zero size."},
    {3673, kArgument, "Cube side must be [0..5]."},
    {3674, kArgument, "Miplevel too large."},
    {3675, kArgument, "Texture format mismatch."},
    {3677, kArgument, "Texture decoding failed. Internal error."},
    {3679, kArgument, "Texture size does not match."},
    {3681, kArgument, "Texture size is zero."},
    {3682, kArgument, "Texture size not a power of two."},
    {3683, kArgument, "Texture too big (max is %1x%1)."},
    {3690, kPlain, "Too many draw calls before calling present."},
    {3691, kPlain, "Resource limit for this resource type exceeded."},
    {3692, kPlain, "All buffers need to be cleared every frame before drawing."},
    {3694, kPlain, "The object was disposed by an earlier call of dispose() on it."},
    {3695, kPlain,
     "A texture can only be bound to multiple samplers if the samplers also have the exact same properties. "
     "Mismatch at samplers %1 and %2."},
    {3697, kPlain, "A texture is bound on sampler %1 but not used by the fragment program."},
    {3698, kPlain, "The back buffer is not configured."},
    {3700, kPlain,
     "A texture sampler binds an incomplete texture. Make sure to upload(). All miplevels are required when "
     "mipmapping is enabled."},
    {3705, kArgument, "Cubemap texture too big (max is 1024x1024)."},
    {3706, kPlain, "Scissor rectangle is set but does not intersect the framebuffer."},
    {3711, kArgument, "The streaming levels is too large."},
    {3712, kPlain, "Rendering to streaming textures is not allowed."},
    {3713, kPlain, "Incomplete streaming texture (base level not uploaded) used with no mip sampling."},
    {3728, kPlain,
     "When rendering to multiple textures slot 0 must be active. When rendering to the back buffer all "
     "render to texture slots must be disabled."},
    {3729, kPlain,
     "When rendering to multiple textures all textures must have the same dimension and render settings."},
    {3745, kArgument,
     "Compressed texture size is too small. The minimum size for compressed textures is 4x4."},
    {3746, kPlain, "Rendering to compressed textures is not allowed."},
    {3753, kPlain, "Rectangle or cube textures require textures sampling to be set to clamp."},
    {3754, kPlain,
     "Texture sampler dimensions mismatch. The AGAL declaration has to match the texture used."},
    {3755, kPlain, "Rectangle textures have to disable mip mapping and can not have a lod bias set."},
    {3759, kArgument, "The selected texture format is not valid in this profile."},
    {3762, kArgument, "This texture format is not supported for rectangle textures."},
    {3763, kPlain,
     "Sampler %1 binds a texture that that does not match the read mode specified in AGAL. Reading "
     "compressed or single/dual channel textures must be explicitly declared."},
    {3766, kArgument, "RectangleTexture too big (max is the larger of %1x%1 or the size of the backbuffer)."},
    {3770, kArgument, "ColorOutputIndex must be in the range [0..3]."},
    {3771, kArgument, "2D textures need to have surfaceSelector = 0."},
    {3772, kArgument, "Cube textures need to have surfaceSelector [0..5]."},
    {3773, kArgument, "Rectangle textures need to have surfaceSelector = 0."},
    {3774, kPlain, "All the assigned render targets should match the outputs in the fragment program."},
    {3776, kPlain, "Depth output in fragment program requires depthAndStencil = true."},
    {3777, kPlain, "Buffers need to be cleared before first draw."},
    {3778, kPlain, "Video textures have to disable mip mapping and can not have a LOD bias set."},
    {3779, kArgument, "This call requires a Context3D that is created with the standard profile or above"},
    {3780, kPlain, "Requested width of backbuffer is not in allowed range %1 to %2."},
    {3781, kPlain, "Requested height of backbuffer is not in allowed range %1 to %2."},
    {3782, kPlain, "This call requires a Context3D that is created with the baseline profile or above."},
    {3784, kPlain, "The number of instances per element should be greater than 0."},
    {3785, kPlain, "Vertex buffer stream %1 does not contain enough elements for number of instances."},
    {3787, kPlain,
     "This call requires a Context3D that is created with the standard extended profile or above."},
    {3791, kPlain, "Asynchronous upload is available for miplevel 0 only."},
    {3792, kPlain, "Vertex buffer stream %1 for instances is improperly set at first index."},
    {3802, kPlain, "Offset outside stage coordinate bound."},
});

Stage3DError errorWithText(int number, const std::string& cause, const std::vector<std::string>& arguments) {
  const auto* entry = std::ranges::find(kErrorTexts, number, &ErrorText::number);
  if (entry == kErrorTexts.end()) throw std::logic_error(fmt::format("no text for error {}", number));
  std::string message;
  for (std::size_t i = 0; i < entry->text.size(); ++i) {
    if (entry->text[i] == '%') {
      message += arguments.at(entry->text[++i] - '1');
    } else {
      message += entry->text[i];
    }
  }
  return {entry->errorClass, number, message, cause};
}

}  // namespace

std::span<const ErrorText> errorTexts() { return kErrorTexts; }

Stage3DError flashError(int number, const std::string& cause, std::initializer_list<int> arguments) {
  std::vector<std::string> texts;
  for (const int argument : arguments) texts.push_back(std::to_string(argument));
  return errorWithText(number, cause, texts);
}

Stage3DError nullArgument(std::string_view parameter) {
  return errorWithText(2007, {}, {std::string(parameter)});
}

Stage3DError unacceptedValue(std::string_view parameter, const std::string& cause) {
  return errorWithText(2008, cause, {std::string(parameter)});
}

}  // namespace stage3d
}  // namespace s3dref
