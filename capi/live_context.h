#pragma once

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "capi/boundary.h"
#include "rasterizer/deadline.h"
#include "s3dref/c_context.h"
#include "s3dref/recorder.h"
#include "scene/play/session.h"

namespace s3dref::capi {
class LiveContext;
}

struct s3dref_context {
  std::shared_ptr<s3dref::capi::LiveContext> live;
};

struct s3dref_resource {
  std::shared_ptr<s3dref::capi::LiveContext> live;
  s3dref::scene::Session::Handle handle;
};

namespace s3dref::capi {

// A value that the enum lacks stays one, for the API to refuse.
template <class Enum>
Enum enumFrom(int value) {
  return static_cast<Enum>(std::min(static_cast<unsigned>(value), 255U));
}

// A Context3D with its recording, its warnings and its time limit. The player of scenes makes its calls.
class LiveContext {
 public:
  LiveContext(s3dref_profile profile, const s3dref_context_options& options);

  // Makes a call of the table from C's arguments, and gives what it creates. `receiver` is null for the
  // context.
  template <class Kind, class... Given>
  scene::Session::Handle call(const s3dref_resource* receiver, const Given&... given) {
    const Lending lending{*this};
    Kind arguments{};
    calls::withArguments(arguments, [&](auto&... fields) { (this->convert(given, fields), ...); });
    calls::Ref<typename Kind::Subject> subject;
    if constexpr (std::derived_from<typename Kind::Subject, Resource>) convert(receiver, subject);
    return perform({.arguments = &arguments, .resource = subject.index});
  }

  // For all other work, whose result must not be used if the time ran out.
  template <class Work>
  auto inTime(Work work) {
    checkTime();
    auto result = work(context());
    checkTime();
    return result;
  }

  void setTimeLimit(double seconds);
  const Recorder& recorder() const;
  int judgeLatestFrame(JudgeRequest request);
  const char* takeWarnings();
  void close();

 private:
  using Clock = std::chrono::steady_clock;

  // The session holds resources and bitmaps only for the length of a call.
  struct Lending {
    ~Lending();
    LiveContext& to;
  };

  Context3D& context() { return session_.contexts.front(); }
  scene::Session::Handle perform(scene::Call call);
  void checkTime() const;
  void warn(const Stage3DError& error);
  int lend(const s3dref_resource& resource, bool (*isAccepted)(ResourceKind));

  template <class Given, class Field>
  void convert(const Given& given, Field& field) {
    field = static_cast<Field>(given);
  }
  template <class Enum>
  void convert(int given, calls::Name<Enum>& field) {
    field = enumFrom<Enum>(given);
  }
  template <class Element, class Field>
  void convert(const std::pair<const Element*, std::size_t>& given, Field& field) {
    if (given.first != nullptr) field.emplace(given.first, given.second);
  }
  template <class Handle>
  void convert(const s3dref_resource* given, calls::Ref<Handle>& field) {
    if (given != nullptr) field.index = lend(*given, calls::canName<Handle>);
  }
  void convert(const s3dref_rectangle* given, std::optional<Rectangle>& field);
  void convert(const s3dref_image* given, calls::Bitmap& field);

  scene::Session session_;
  std::optional<Recorder> recorder_;
  BitmapData bitmap_;
  std::string_view callName_;
  std::vector<std::string> warnings_;
  std::string takenWarnings_;
  double timeLimit_ = 0;
  Clock::time_point limitedSince_;
  raster::Deadline deadline_;
};

std::optional<Rectangle> rectangleFrom(const s3dref_rectangle* given);

}  // namespace s3dref::capi
