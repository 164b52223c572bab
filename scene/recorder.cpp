#include "s3dref/recorder.h"

#include <fmt/format.h>

#include <stdexcept>

#include "base/os/files.h"
#include "scene/format/script_writer.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {

class Recorder::Transcript final : public stage3d::CallListener {
 public:
  explicit Transcript(Context3D context) : context_(std::move(context)) {
    if (state().report.used || state().report.listener != nullptr) {
      throw std::logic_error("a Recorder needs a new context: this one has been used, or has a Recorder");
    }
    script_.order = state().options.order;
    script_.blocks = state().options.blocks;
    script_.viewports = {{state().profile}};
    state().report.listener = this;
  }
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript() override { state().report.listener = nullptr; }

  void called(calls::Any arguments, int resource, int thrown) override {
    if (!obstacle_.empty()) return;
    const auto copy = [&](const auto* given) -> calls::Any {
      calls::forEachArgument(*given, [&](const auto& argument) {
        if constexpr (requires { argument.index; }) {
          if (argument.index == stage3d::kForeignResource)
            obstacle_ = "one uses a resource of another context";
        }
      });
      return script_.assets->copy(*given);
    };
    script_.calls.push_back(
        {.arguments = std::visit(copy, arguments), .resource = resource, .throws = thrown});
    if (const std::optional<ResourceKind> kind = script_.calls.back().method().made)
      script_.resources.push_back({fmt::format("{}{}", nameOf(*kind), resource + 1), *kind});
    if (script_.assets->byteCount + script_.calls.size() * sizeof(scene::Call) > script_.maxMemory)
      obstacle_ = fmt::format("they need more than a scene's {} MiB", script_.maxMemory >> 20);
  }

  std::string text() const {
    if (!obstacle_.empty()) throw std::runtime_error("the calls cannot be recorded: " + obstacle_);
    return scene::writeScript(script_, scene::SceneStyle::oneFile).json;
  }

 private:
  stage3d::ContextState& state() const { return stage3d::Access::stateOf(context_); }

  Context3D context_;
  scene::Script script_;
  std::string obstacle_;  // why the recording stopped; the program itself goes on
};

Recorder::Recorder(const Context3D& context) : transcript_(std::make_unique<Transcript>(context)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

std::string Recorder::text() const { return transcript_->text(); }

void Recorder::save(const std::filesystem::path& file) const { writeFile(file, text()); }

}  // namespace s3dref
