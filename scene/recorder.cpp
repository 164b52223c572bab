#include "s3dref/recorder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>
#include <unordered_map>

#include "agal_vm/float_mode.h"
#include "base/base64.h"
#include "base/json/json.h"
#include "base/json/json_text.h"
#include "base/os/files.h"
#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace scene {
namespace {

std::string recorded(bool value) { return value ? "true" : "false"; }
std::string recorded(std::int64_t value) { return std::to_string(value); }
std::string recorded(double value) { return numberAsJson(value); }
std::string recorded(std::string_view name) { return fmt::format(R"("{}")", name); }
std::string recorded(std::span<const float> values) { return numbersAsJson(values); }
std::string recorded(ByteSpan bytes) { return fmt::format(R"({{"base64": "{}"}})", encodeBase64(bytes)); }

std::string recorded(const BitmapData* bitmap) {
  const ByteSpan bytes(reinterpret_cast<const std::uint8_t*>(bitmap->pixels.data()),
                       4 * bitmap->pixels.size());
  return fmt::format(R"({{"width": {}, "height": {}, "bitmap": {}}})", bitmap->width, bitmap->height,
                     recorded(bytes));
}

std::string recorded(const std::optional<Rectangle>& rectangle) {
  if (!rectangle) return "null";
  const std::array values{rectangle->x, rectangle->y, rectangle->width, rectangle->height};
  return fmt::format(R"({{"rect": {}}})", numbersAsJson(values));
}

}  // namespace
}  // namespace scene

class Recorder::Transcript final : public stage3d::CallListener {
 public:
  explicit Transcript(Context3D context) : context_(std::move(context)) {
    if (state().report.used || state().report.listener != nullptr) {
      throw std::logic_error("a Recorder needs a new context: this one has been used, or has a Recorder");
    }
    state().report.listener = this;
  }
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript() override { state().report.listener = nullptr; }

  void called(const stage3d::CallReport& call) override {
    if (!obstacle_.empty()) return;
    const DefaultFloatMode floatMode;
    std::vector<std::string> arguments;
    for (const stage3d::CallArgument& argument : call.arguments) arguments.push_back(describe(argument));

    calls_ += calls_.empty() ? "\n    {" : ",\n    {";
    if (call.receiver != nullptr) calls_ += fmt::format(R"("on": "{}", )", ids_[call.receiver]);
    calls_ += fmt::format(R"("{}": "{}")", call.setsProperty ? "set" : "call", call.name);
    if (!arguments.empty()) calls_ += fmt::format(R"(, "args": [{}])", fmt::join(arguments, ", "));
    if (call.created != nullptr) {
      ids_[call.created] = fmt::format("{}{}", nameOf(call.created->kind), ++resourceCount_);
      calls_ += fmt::format(R"(, "id": "{}")", ids_[call.created]);
    }
    if (call.thrown != 0) calls_ += fmt::format(R"(, "throws": {})", call.thrown);
    calls_ += "}";

    constexpr std::size_t kRoomForHeader = 256;
    if (calls_.size() + kRoomForHeader <= kMaxJsonBytes) return;
    obstacle_ = fmt::format("they need more than a scene file's {} MiB", kMaxJsonBytes >> 20);
  }

  std::string text() const {
    if (!obstacle_.empty()) throw std::runtime_error("the calls cannot be recorded: " + obstacle_);
    return fmt::format(R"({{
  "stage3d": 1,
  "profile": "{}",
  "order": "{}",
  "blocks": "{}",
  "calls": [{}
  ]
}}
)",
                       nameOf(state().profile), nameOf(state().options.order), nameOf(state().options.blocks),
                       calls_);
  }

 private:
  stage3d::ContextState& state() const { return stage3d::Access::stateOf(context_); }

  std::string describe(const stage3d::CallArgument& argument) {
    return std::visit(
        [this]<class Value>(const Value& value) {
          if constexpr (std::is_same_v<Value, const stage3d::ResourceState*>) {
            return this->reference(value);
          } else {
            return scene::recorded(value);
          }
        },
        argument);
  }

  std::string reference(const stage3d::ResourceState* resource) {
    if (resource == nullptr) return "null";
    if (!ids_.contains(resource) || (resource->alive() && resource->context != &state())) {
      obstacle_ = "one uses a resource of another context";
    }
    return fmt::format(R"({{"ref": "{}"}})", ids_[resource]);
  }

  Context3D context_;
  std::string calls_;
  std::unordered_map<const stage3d::ResourceState*, std::string> ids_;
  int resourceCount_ = 0;
  std::string obstacle_;  // why the recording stopped; the program itself goes on
};

Recorder::Recorder(const Context3D& context) : transcript_(std::make_unique<Transcript>(context)) {}
Recorder::Recorder(Recorder&&) noexcept = default;
Recorder& Recorder::operator=(Recorder&&) noexcept = default;
Recorder::~Recorder() = default;

std::string Recorder::text() const { return transcript_->text(); }

void Recorder::save(const std::filesystem::path& file) const { writeFile(file, text()); }

}  // namespace s3dref
