#include "capi/live_context.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/os/files.h"
#include "stage3d/host.h"
#include "stage3d/state/errors.h"

namespace s3dref::capi {

LiveContext::LiveContext(s3dref_profile profile, const s3dref_context_options& options)
    : session_{Stage(), {}, {}, {}} {
  constexpr int kMostThreads = 1024;
  if (options.threads < 0 || options.threads > kMostThreads)
    throw std::invalid_argument(
        fmt::format("threads is {}; it may be 0 to {}", options.threads, kMostThreads));
  session_.contexts.emplace_back(
      enumFrom<Profile>(profile),
      ContextOptions{stage3d::accepted(enumFrom<TestOrder>(options.order), "order"),
                     stage3d::accepted(enumFrom<BlockFamily>(options.blocks), "blocks"),
                     {.threads = options.threads},
                     [this](const Stage3DError& error) { warn(error); }});
  if (options.no_recording == 0) recorder_.emplace(context());
}

void LiveContext::close() {
  recorder_.reset();
  context().dispose(false);
}

LiveContext::Lending::~Lending() {
  to.session_.resources.clear();
  to.session_.indexOf.clear();
  to.bitmap_ = {};
}

int LiveContext::lend(const s3dref_resource& resource, bool (*isAccepted)(ResourceKind)) {
  // Asked first, as the other context may be busy on another thread.
  if (resource.live.get() != this) throw std::invalid_argument("the resource belongs to another context");
  const int index = static_cast<int>(session_.resources.size());
  session_.resources.push_back(resource.handle);
  const ResourceKind kind = session_.resource(index).info().kind;
  if (!isAccepted(kind)) throw std::invalid_argument(fmt::format("this call takes no {}", nameOf(kind)));
  return index;
}

std::optional<Rectangle> rectangleFrom(const s3dref_rectangle* given) {
  if (given == nullptr) return std::nullopt;
  return Rectangle{given->x, given->y, given->width, given->height};
}

void LiveContext::convert(const s3dref_rectangle* given, std::optional<Rectangle>& field) {
  field = rectangleFrom(given);
}

void LiveContext::convert(const s3dref_image* given, calls::Bitmap& field) {
  if (given == nullptr) return;
  // An empty one is left to Flash's own error.
  if (given->width > 0 && given->height > 0) bitmap_ = copyOf(given, "the bitmap");
  field = &bitmap_;
}

scene::Session::Handle LiveContext::perform(scene::Call call) {
  callName_ = call.method().name;
  const bool creates = call.role() == calls::Role::create;
  if (creates) {
    call.resource = 0;
    session_.resources.resize(1);
  }
  return inTime([&](Context3D&) {
    session_.perform(call);
    return creates ? session_.resources.front() : scene::Session::Handle();
  });
}

void LiveContext::warn(const Stage3DError& error) {
  constexpr std::size_t kMostWarnings = 100;
  if (warnings_.size() == kMostWarnings) return;
  std::string line = fmt::format("{}: {}\n", callName_, error.what());
  if (std::ranges::find(warnings_, line) == warnings_.end()) warnings_.push_back(std::move(line));
}

const char* LiveContext::takeWarnings() {
  takenWarnings_.clear();
  for (const std::string& line : warnings_) takenWarnings_ += line;
  warnings_.clear();
  return takenWarnings_.c_str();
}

void LiveContext::setTimeLimit(double seconds) {
  constexpr double kLongest = 1e9;  // the clock counts nanoseconds in 63 bits
  if (!(seconds >= 0 && seconds <= kLongest))
    throw std::invalid_argument(fmt::format("a time limit cannot be {} seconds", seconds));
  // The draws that wait still have the old deadline, and would be skipped in silence.
  stage3d::finish(context());
  checkTime();
  timeLimit_ = seconds;
  limitedSince_ = Clock::now();
  deadline_ = seconds > 0 ? raster::Deadline(std::chrono::duration<double>(seconds)) : raster::Deadline();
  stage3d::setDeadline(context(), deadline_);
}

void LiveContext::checkTime() const {
  if (deadline_.passed())
    throw std::runtime_error(fmt::format("the context has passed its time limit of {} seconds", timeLimit_));
}

const Recorder& LiveContext::recorder() const {
  if (!recorder_) throw std::invalid_argument("the context was made with no_recording");
  return *recorder_;
}

int LiveContext::judgeLatestFrame(JudgeRequest request) {
  checkTime();
  // Read from its text, the scene has the lines that a saved one has.
  const std::string text = recorder().text();
  const Scene scene = Scene::parse(text);
  if (scene.frameCount() == 0)
    throw std::invalid_argument("there is no frame to judge: call present, or copy the back buffer, first");
  if (timeLimit_ > 0)
    request.timeLimit = std::chrono::duration<double>(timeLimit_) - (Clock::now() - limitedSince_);
  int status = S3DREF_ERROR;
  try {
    status = judge(scene, request);
  } catch (const SceneError&) {
    checkTime();
    throw;
  }
  checkTime();
  if (status == S3DREF_OK || request.pictures == nullptr || *request.pictures == '\0') return status;

  const std::filesystem::path file = absolute(std::filesystem::path(request.pictures)) += ".json";
  writeFile(file, text);
  remember(fmt::format("{}\n{:>12}: {}", s3dref_message(), "scene", file.string()));
  return status;
}

}  // namespace s3dref::capi
