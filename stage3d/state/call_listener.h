#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "s3dref/context3d.h"
#include "s3dref/enum_names.h"

namespace s3dref::stage3d {

// An enum is its name.
using CallArgument =
    std::variant<bool, std::int64_t, double, std::string_view, std::span<const float>, ByteSpan,
                 const BitmapData*, const ResourceState*, std::optional<Rectangle>>;

template <class Value>
CallArgument asCallArgument(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return nameOf(value);
  } else if constexpr (std::is_integral_v<Value> && !std::is_same_v<Value, bool>) {
    return static_cast<std::int64_t>(value);
  } else {
    return value;
  }
}

// A call by its ActionScript name. Calls that have one effect may be reported as one of them.
struct CallReport {
  std::string_view name;
  std::span<const CallArgument> arguments = {};
  bool setsProperty = false;
  const ResourceState* receiver = nullptr;  // null: the context
  const ResourceState* created = nullptr;
  int thrown = 0;  // the number of the error that it ends with
};

// Hears all that it takes to do a context's work again. A refused call changes nothing and is not reported,
// but for a configureBackBuffer or a present. A resource that loses its last handle is reported as disposed.
class CallListener {
 public:
  virtual ~CallListener() = default;

  virtual void called(const CallReport& call) = 0;
};

// A context's way to its listener, which costs next to nothing while there is none.
class CallReporter {
 public:
  template <class... Arguments>
  void operator()(CallReport call, const Arguments&... arguments) {
    used = true;
    if (listener == nullptr) return;
    const std::array<CallArgument, sizeof...(Arguments)> values{asCallArgument(arguments)...};
    call.arguments = values;
    listener->called(call);
  }

  CallListener* listener = nullptr;
  bool used = false;
};

}  // namespace s3dref::stage3d
