#pragma once

#include <memory>

#include "stage3d/calls/calls.h"
#include "stage3d/state/resource_state.h"

namespace s3dref::stage3d {

// In a Ref that a listener is given: a resource of another context.
inline constexpr int kForeignResource = -2;

// Hears all that it takes to do a context's work again. A refused call changes nothing and is not reported,
// but for a configureBackBuffer or a present. A resource that loses its last handle is reported as disposed.
// Calls that have one effect may be reported as one of them.
class CallListener {
 public:
  virtual ~CallListener() = default;
  // `resource` receives the call or is made by it, or is -1. `thrown` is the error that it ends with, or 0.
  virtual void called(calls::Any arguments, int resource, int thrown) = 0;
};

// A context's way to its listener, which costs next to nothing while there is none.
class CallReporter {
 public:
  template <class Kind>
  void operator()(const Kind& arguments, ResourceState* subject = nullptr, int thrown = 0) {
    used = true;
    if (listener == nullptr) return;
    if constexpr (Kind::kRole == calls::Role::create) subject->serial = {created_, (*created_)++};
    listener->called(&arguments, subject != nullptr ? subject->serial.number : -1, thrown);
  }

  template <class Handle>
  calls::Ref<Handle> refTo(const ResourceState* resource) const {
    if (resource == nullptr || listener == nullptr) return {};
    return calls::Ref<Handle>(resource->serial.series == created_ ? resource->serial.number
                                                                  : kForeignResource);
  }

  CallListener* listener = nullptr;
  bool used = false;

 private:
  std::shared_ptr<int> created_ = std::make_shared<int>();
};

}  // namespace s3dref::stage3d
