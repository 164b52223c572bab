#pragma once

#include <memory>
#include <stdexcept>
#include <utility>

#include "s3dref/stage.h"
#include "stage3d/state/errors.h"

namespace s3dref::stage3d {

// The one way between the public handles and the states behind them.
struct Access {
  // Null for a null handle.
  template <class State>
  static State* find(const Resource& handle) {
    auto* state = dynamic_cast<State*>(handle.state_.get());
    if (handle && state == nullptr) throw std::invalid_argument("the handle names another kind of resource");
    return state;
  }
  template <class State>
  static std::shared_ptr<State> share(const Resource& handle) {
    return handle ? std::shared_ptr<State>(handle.state_, find<State>(handle)) : nullptr;
  }
  // For the handle that a method is called on.
  template <class State>
  static State& self(const Resource& handle) {
    if (!handle) throw flashError(1009, "the resource is null");
    return *find<State>(handle);
  }
  template <class Handle>
  static Handle wrap(std::shared_ptr<ResourceState> state) {
    Handle handle;
    static_cast<Resource&>(handle).state_ = std::move(state);
    return handle;
  }

  static ContextState& stateOf(const Context3D& context) { return *context.state_; }
  static Context3D wrap(std::shared_ptr<ContextState> state) { return Context3D(std::move(state)); }

  static ViewportState& stateOf(const Stage3D& stage3D) { return *stage3D.state_; }
  static Stage3D wrap(std::shared_ptr<ViewportState> state) { return Stage3D(std::move(state)); }
};

}  // namespace s3dref::stage3d
