#include "s3dref/enum_names.h"

#include <array>

namespace s3dref {

#define S3DREF_NAMES(Enum, ...)                                                    \
  EnumNames namesOf(Enum) {                                                        \
    static constexpr auto kNames = std::to_array<std::string_view>({__VA_ARGS__}); \
    return kNames;                                                                 \
  }

S3DREF_NAMES(BlendFactor, "zero", "one", "sourceColor", "sourceAlpha", "destinationColor", "destinationAlpha",
             "oneMinusSourceColor", "oneMinusSourceAlpha", "oneMinusDestinationColor",
             "oneMinusDestinationAlpha")
S3DREF_NAMES(BlockFamily, "dxt", "etc1", "etc2", "pvrtc")
S3DREF_NAMES(BufferUsage, "staticDraw", "dynamicDraw")
S3DREF_NAMES(CompareMode, "never", "less", "equal", "lessEqual", "greater", "notEqual", "greaterEqual",
             "always")
S3DREF_NAMES(EngineKind, "fast", "reference")
S3DREF_NAMES(ErrorClass, "Error", "ArgumentError", "RangeError", "TypeError")
S3DREF_NAMES(FillMode, "solid", "wireframe")
S3DREF_NAMES(InstructionSet, "avx512", "avx2", "sse4", "neon", "scalar")
S3DREF_NAMES(MipFilter, "mipnone", "mipnearest", "miplinear")
S3DREF_NAMES(Profile, "baselineConstrained", "baseline", "baselineExtended", "standardConstrained",
             "standard", "standardExtended", "enhanced")
S3DREF_NAMES(ProgramType, "vertex", "fragment")
S3DREF_NAMES(RenderMode, "auto", "software")
S3DREF_NAMES(ResourceKind, "VertexBuffer3D", "IndexBuffer3D", "Program3D", "Texture", "CubeTexture",
             "RectangleTexture", "VideoTexture")
S3DREF_NAMES(StencilAction, "keep", "zero", "set", "invert", "incrementSaturate", "decrementSaturate",
             "incrementWrap", "decrementWrap")
S3DREF_NAMES(TestOrder, "documented", "gpu")
S3DREF_NAMES(TextureFilter, "nearest", "linear", "anisotropic2x", "anisotropic4x", "anisotropic8x",
             "anisotropic16x")
S3DREF_NAMES(TextureFormat, "bgra", "bgraPacked4444", "bgrPacked565", "compressed", "compressedAlpha",
             "rgbaHalfFloat")
S3DREF_NAMES(TriangleFace, "none", "front", "back", "frontAndBack")
S3DREF_NAMES(VertexFormat, "float1", "float2", "float3", "float4", "bytes4")
S3DREF_NAMES(WrapMode, "clamp", "repeat", "clamp_u_repeat_v", "repeat_u_clamp_v")

#undef S3DREF_NAMES

}  // namespace s3dref
