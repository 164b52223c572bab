#pragma once

#include <algorithm>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "s3dref/stage.h"
#include "stage3d/calls/arguments.h"

// A type for each row of table.inc, whose fields are that call's arguments.
namespace s3dref::calls {

enum class Role : std::uint8_t {
  property,  // written with `set`
  setting,   // replaces one whole value, which draws read
  state,     // any other change to what draws read
  clear,
  draw,
  present,
  readBack,
  configure,
  create,
  upload,
  dispose,
};

#define S3DREF_CALL(Kind, SubjectType, name, role, ...)                                          \
  struct Kind {                                                                                  \
    using Subject = SubjectType;                                                                 \
    static constexpr std::string_view kName = #name;                                             \
    static constexpr Role kRole = Role::role;                                                    \
    static constexpr std::string_view kParameters = #__VA_ARGS__;                                \
    static auto makeOn(auto& receiver, const auto&... given) { return receiver.name(given...); } \
    __VA_ARGS__                                                                                  \
  };
#include "stage3d/calls/table.inc"
#undef S3DREF_CALL

template <class Start, class... Kinds>
using VariantOfPointers = std::variant<const Kinds*...>;

// The arguments of any call.
using Any = VariantOfPointers<void
#define S3DREF_CALL(Kind, ...) , Kind
#include "stage3d/calls/table.inc"
#undef S3DREF_CALL
                              >;

struct Parameter {
  std::string_view name;
  bool isOptional = false;
};

// A row of the table, for code that learns of a call as it runs.
struct Method {
  std::string_view name;
  Role role;
  std::vector<Parameter> parameters;
  Any defaults;                      // zero or null where there is none
  std::optional<ResourceKind> made;  // by a `create`
  bool needsStage;
  bool (*isOfResource)(ResourceKind);

  // `receiver` is none for the context, its Stage3D and the stage.
  bool isOf(std::optional<ResourceKind> receiver) const {
    return receiver ? isOfResource != nullptr && isOfResource(*receiver) : isOfResource == nullptr;
  }
};

// In the order of Any's alternatives.
std::span<const Method> methods();
// Null if there is none.
const Method* findMethod(std::string_view name, std::optional<ResourceKind> receiver);

// Gives `use` all the arguments, in order.
template <class Kind, class Use>
auto withArguments(Kind& call, const Use& use) {
  constexpr auto kCount = std::count(Kind::kParameters.begin(), Kind::kParameters.end(), ';');
  // clang-format off
  if constexpr (kCount == 0) { return use(); }
  else if constexpr (kCount == 1) { auto& [a] = call; return use(a); }
  else if constexpr (kCount == 2) { auto& [a, b] = call; return use(a, b); }
  else if constexpr (kCount == 3) { auto& [a, b, c] = call; return use(a, b, c); }
  else if constexpr (kCount == 4) { auto& [a, b, c, d] = call; return use(a, b, c, d); }
  else if constexpr (kCount == 5) { auto& [a, b, c, d, e] = call; return use(a, b, c, d, e); }
  else if constexpr (kCount == 6) { auto& [a, b, c, d, e, f] = call; return use(a, b, c, d, e, f); }
  else { auto& [a, b, c, d, e, f, g] = call; return use(a, b, c, d, e, f, g); }
  // clang-format on
}

template <class Kind, class Visit>
void forEachArgument(Kind& call, const Visit& visit) {
  withArguments(call, [&](auto&... arguments) { (visit(arguments), ...); });
}

template <class Kind>
concept BitmapUpload = OneOf<Kind, UploadBitmap, UploadBitmapAsync, UploadCubeBitmap, UploadRectangleBitmap,
                             UploadRectangleBitmapAsync>;
template <class Kind>
concept TexelUpload = OneOf<Kind, UploadTexels, UploadTexelsAsync, UploadCubeTexels, UploadRectangleTexels,
                            UploadRectangleTexelsAsync>;

// The image that such an upload fills.
struct FaceAndLevel {
  template <class Upload>
  explicit FaceAndLevel(const Upload& upload) {
    if constexpr (requires { upload.side; }) face = upload.side;
    if constexpr (requires { upload.miplevel; }) level = upload.miplevel;
  }

  int face = 0;
  int level = 0;
};

}  // namespace s3dref::calls
