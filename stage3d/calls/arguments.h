#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "s3dref/resources.h"

// What a call's arguments may be, besides plain numbers. As in ActionScript each can be null, and none owns
// its data.
namespace s3dref::calls {

template <class Type, class... Choices>
concept OneOf = (std::same_as<Type, Choices> || ...);

// An enum's value, or a string that Stage3D will refuse when the call is made.
template <class Enum>
struct Name {
  Name(Enum known = {}) : value(known) {}

  bool isKnown() const { return !isNull && unknown == nullptr; }

  Enum value;
  bool isNull = false;
  const std::string* unknown = nullptr;
};

// A resource, by its place in the order of creation.
template <class Handle>
struct Ref {
  Ref() = default;
  explicit Ref(int place) : index(place) {}
  template <std::derived_from<Handle> Other>
  Ref(Ref<Other> other) : index(other.index) {}

  explicit operator bool() const { return index >= 0; }

  int index = -1;
};

template <class Element>
using Data = std::optional<std::span<const Element>>;
using Numbers = Data<float>;
using Integers = Data<std::uint32_t>;
using Bytes = Data<std::uint8_t>;
using Bitmap = const BitmapData*;

struct Bytecode : Bytes {
  using Bytes::Bytes;
};

// A Matrix3D's 16 numbers.
struct Matrix : Numbers {
  using Numbers::Numbers;
};

// None for a handle that can name several kinds, or no resource.
template <class Handle>
constexpr std::optional<ResourceKind> kindOf() {
  if (std::same_as<Handle, VertexBuffer3D>) return ResourceKind::vertexBuffer;
  if (std::same_as<Handle, IndexBuffer3D>) return ResourceKind::indexBuffer;
  if (std::same_as<Handle, Program3D>) return ResourceKind::program;
  if (std::same_as<Handle, Texture>) return ResourceKind::texture;
  if (std::same_as<Handle, CubeTexture>) return ResourceKind::cubeTexture;
  if (std::same_as<Handle, RectangleTexture>) return ResourceKind::rectangleTexture;
  if (std::same_as<Handle, VideoTexture>) return ResourceKind::videoTexture;
  return std::nullopt;
}

constexpr bool isTexture(ResourceKind kind) { return kind >= ResourceKind::texture; }

template <class Handle>
constexpr bool canName(ResourceKind kind) {
  return std::same_as<Handle, Resource> || (std::same_as<Handle, TextureBase> && isTexture(kind)) ||
         kindOf<Handle>() == kind;
}

template <class Element>
ByteSpan bytesOf(std::span<const Element> elements) {
  return {reinterpret_cast<const std::uint8_t*>(elements.data()), elements.size_bytes()};
}

}  // namespace s3dref::calls
