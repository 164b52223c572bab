#include "stage3d/calls/calls.h"

namespace s3dref::calls {
namespace {

// From the text of their declarations: "int index; int offset = 0;".
std::vector<Parameter> parametersIn(std::string_view text) {
  std::vector<Parameter> parameters;
  while (!text.empty()) {
    const std::string_view declaration = text.substr(0, text.find(';'));
    const std::string_view typeAndName = declaration.substr(0, declaration.find(" ="));
    parameters.push_back({typeAndName.substr(typeAndName.rfind(' ') + 1), typeAndName != declaration});
    text.remove_prefix(declaration.size() + 1);
  }
  return parameters;
}

template <class Kind>
Method methodOf() {
  using Subject = typename Kind::Subject;
  static const Kind kDefaults{};
  constexpr bool kCreates = Kind::kRole == Role::create;
  return {Kind::kName,
          Kind::kRole,
          parametersIn(Kind::kParameters),
          &kDefaults,
          kCreates ? kindOf<Subject>() : std::nullopt,
          std::same_as<Subject, Stage>,
          std::derived_from<Subject, Resource> && !kCreates ? &canName<Subject> : nullptr};
}

}  // namespace

std::span<const Method> methods() {
  static const std::vector<Method> all{
#define S3DREF_CALL(Kind, ...) methodOf<Kind>(),
#include "stage3d/calls/table.inc"
#undef S3DREF_CALL
  };
  return all;
}

const Method* findMethod(std::string_view name, std::optional<ResourceKind> receiver) {
  for (const Method& method : methods()) {
    if (method.name == name && method.isOf(receiver)) return &method;
  }
  return nullptr;
}

}  // namespace s3dref::calls
