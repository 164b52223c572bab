#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "s3dref/enum_names.h"
#include "scene/model/script.h"

// The calls that a scene can make: what the reader checks them against, and how each is carried out.
namespace s3dref::scene {

class Invocation;

enum class ValueType : std::uint8_t {
  boolean,
  integer,  // an int or a uint, which convert into each other as in ActionScript
  number,
  name,  // of an enum's value
  numbers,
  integers,
  bytes,
  bitmap,
  matrix,
  rectangle,
  vertexBuffer,
  indexBuffer,
  program,
  texture,
};

struct Parameter {
  std::string_view name;  // as Flash's errors give it
  ValueType type;
  std::optional<Value> fallback = std::nullopt;  // none if the argument is required
  EnumNames names = {};
};

enum class Role : std::uint8_t {
  property,  // written with `set`
  state,
  clear,
  draw,
  present,
  readBack,
  configure,
  create,
  upload,
  dispose,
};

struct Method {
  std::string_view name;
  Role role;
  std::vector<Parameter> parameters;
  void (*invoke)(Invocation&);
  // What a `create` makes; for other roles what receives the call, if not the context.
  std::optional<ResourceKind> kind = std::nullopt;
  bool needsStage = false;

  bool yieldsFrame() const { return role == Role::present || role == Role::readBack; }
};

// Those of the context, its Stage3D and the stage, which need no `on`.
std::span<const Method> contextMethods();
std::span<const Method> resourceMethods();

template <class Enum>
Parameter nameParameter(std::string_view name) {
  return {name, ValueType::name, std::nullopt, namesOf(Enum{})};
}

template <class Enum>
Parameter nameParameter(std::string_view name, Enum fallback) {
  return {name, ValueType::name, static_cast<double>(fallback), namesOf(fallback)};
}

}  // namespace s3dref::scene
