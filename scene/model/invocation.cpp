#include "scene/model/invocation.h"

#include <type_traits>

#include "base/json/json.h"
#include "stage3d/state/errors.h"

namespace s3dref::scene {

Resource Session::resource(int index) const {
  return std::visit([](const Resource& handle) { return handle; }, resources[index]);
}

TextureBase Session::texture(int index) const {
  return std::visit(
      []<class Kind>(const Kind& handle) -> TextureBase {
        if constexpr (std::is_base_of_v<TextureBase, Kind>) return handle;
        return nullptr;
      },
      resources[index]);
}

std::optional<Rectangle> Invocation::rectangle(int at) const {
  if (isNull(at)) return std::nullopt;
  return std::get<Rectangle>(call_.arguments[at]);
}

TextureBase Invocation::texture(int at) const {
  return isNull(at) ? nullptr : session_.texture(std::get<ResourceRef>(call_.arguments[at]).index);
}

void Invocation::refuseNull(int at) const { throw stage3d::nullArgument(call_.method->parameters[at].name); }

int Invocation::nameIndex(int at) const {
  if (std::holds_alternative<double>(call_.arguments[at])) return integer(at);
  // A disposed context refuses to create anything before it looks at the strings.
  if (call_.method->role == Role::create && context().isDisposed()) return 0;
  const Parameter& parameter = call_.method->parameters[at];
  throw stage3d::unacceptedValue(parameter.name,
                                 unknownName("value", nonNull<UnknownName>(at).text, parameter.names));
}

}  // namespace s3dref::scene
