#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "s3dref/block_family.h"
#include "s3dref/engine_options.h"
#include "s3dref/resources.h"
#include "s3dref/stage3d_error.h"

// Enums to and from their ActionScript strings.
namespace s3dref {

using EnumNames = std::span<const std::string_view>;

// All the strings of the argument's type, in the order of their values.
EnumNames namesOf(BlendFactor);
EnumNames namesOf(BlockFamily);
EnumNames namesOf(BufferUsage);
EnumNames namesOf(CompareMode);
EnumNames namesOf(EngineKind);
EnumNames namesOf(ErrorClass);
EnumNames namesOf(FillMode);
EnumNames namesOf(InstructionSet);
EnumNames namesOf(MipFilter);
EnumNames namesOf(Profile);
EnumNames namesOf(ProgramType);
EnumNames namesOf(RenderMode);
EnumNames namesOf(ResourceKind);
EnumNames namesOf(StencilAction);
EnumNames namesOf(TestOrder);
EnumNames namesOf(TextureFilter);
EnumNames namesOf(TextureFormat);
EnumNames namesOf(TriangleFace);
EnumNames namesOf(VertexFormat);
EnumNames namesOf(WrapMode);

template <class Enum>
std::string_view nameOf(Enum value) {
  const auto index = static_cast<std::size_t>(value);
  return index < namesOf(value).size() ? namesOf(value)[index] : "?";
}

// Exact and case-sensitive, as in Flash.
template <class Enum>
std::optional<Enum> enumFromName(std::string_view name) {
  const EnumNames names = namesOf(Enum{});
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

}  // namespace s3dref
