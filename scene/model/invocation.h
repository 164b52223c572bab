#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "s3dref/stage.h"
#include "scene/model/method.h"

namespace s3dref::scene {

using Handle = std::variant<TextureBase, VertexBuffer3D, IndexBuffer3D, Program3D, Texture, CubeTexture,
                            RectangleTexture, VideoTexture>;

// What the calls of one replay act on.
struct Session {
  Stage stage;
  std::vector<Context3D> contexts;  // one for each of Script::viewports
  std::vector<Handle> resources;    // one for each of Script::resources; null until it is created
  std::optional<Profile> forcedProfile;
  BitmapData readBack;  // of the last drawToBitmapData

  Resource resource(int index) const;
  TextureBase texture(int index) const;  // null for any other kind
};

// One call in progress. Its arguments are read by position, as the API's types; where ActionScript would
// refuse a null or an unknown string and those types cannot carry one, reading it throws that error.
class Invocation {
 public:
  Invocation(Session& session, const Call& call) : session_(session), call_(call) {}

  Session& session() const { return session_; }
  Context3D& context() const { return session_.contexts[call_.viewport]; }
  Stage3D stage3D() const { return session_.stage.stage3D(call_.viewport); }
  template <class Kind>
  Kind& self() const {
    return std::get<Kind>(session_.resources[call_.resource]);
  }
  void created(Handle handle) const { session_.resources[call_.resource] = std::move(handle); }
  void disposeSelf() const { session_.resource(call_.resource).dispose(); }

  bool isNull(int at) const { return std::holds_alternative<std::monostate>(call_.arguments[at]); }
  double number(int at) const { return std::get<double>(call_.arguments[at]); }
  bool flag(int at) const { return number(at) != 0; }
  std::uint32_t uint(int at) const {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(number(at)));
  }
  int integer(int at) const { return static_cast<int>(uint(at)); }
  template <class Enum>
  Enum name(int at) const {
    return static_cast<Enum>(nameIndex(at));
  }

  std::span<const float> numbers(int at) const { return nonNull<std::vector<float>>(at); }
  std::span<const std::uint32_t> integers(int at) const { return nonNull<std::vector<std::uint32_t>>(at); }
  ByteSpan bytes(int at) const { return nonNull<ByteSpan>(at); }
  const BitmapData& bitmap(int at) const { return *nonNull<const BitmapData*>(at); }
  std::optional<Rectangle> rectangle(int at) const;

  template <class Kind>
  Kind resource(int at) const {
    return isNull(at) ? Kind()
                      : std::get<Kind>(session_.resources[std::get<ResourceRef>(call_.arguments[at]).index]);
  }
  TextureBase texture(int at) const;

  [[noreturn]] void refuseNull(int at) const;

 private:
  template <class Type>
  const Type& nonNull(int at) const {
    if (isNull(at)) refuseNull(at);
    return std::get<Type>(call_.arguments[at]);
  }
  int nameIndex(int at) const;

  Session& session_;
  const Call& call_;
};

}  // namespace s3dref::scene
