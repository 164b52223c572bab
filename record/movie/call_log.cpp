#include "record/movie/call_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <unordered_map>

#include "base/image/image_file.h"
#include "base/json/json.h"
#include "base/limits.h"
#include "rasterizer/argb.h"
#include "s3dref/stage.h"
#include "scene/model/script_edit.h"

namespace s3dref::record {
namespace {

using scene::Call;
using scene::Script;

// The movie's own code could have written the log, so none of it is taken on trust.
class LogReader {
 public:
  LogReader(Script& script, swf::ByteView log) : script_(script), reader_(log, "the log of calls") {
    script_.viewports.resize(Stage::kStage3DCount);
  }

  void read() {
    while (!reader_.atEnd()) {
      if (script_.calls.size() == script_.limits.raised(kMaxLoggedCalls))
        reader_.fail("it goes past " + describeLimit(script_.calls.size(), "calls"));
      const Call call = readCall();
      if (!opensViewport(call)) script_.calls.push_back(call);
    }
  }

 private:
  // A scene's viewports have their first contexts from the start.
  bool opensViewport(const Call& call) {
    const auto* request = call.find<calls::RequestContext3D>();
    if (request == nullptr || opened_[call.viewport]) return false;
    if (!request->profile.isKnown()) reader_.fail("there is no such profile");
    script_.viewports[call.viewport].profile = request->profile.value;
    opened_[call.viewport] = true;
    return true;
  }

  int resourceNumbered(std::uint32_t number) const {
    const auto found = resources_.find(number);
    if (found == resources_.end()) reader_.fail(fmt::format("resource {} was never created", number));
    return found->second;
  }

  void readValue(bool& flag) { flag = reader_.u8() != 0; }
  void readValue(int& integer) { integer = static_cast<int>(reader_.u32()); }
  void readValue(std::optional<int>& integer) { readValue(integer.emplace()); }
  void readValue(double& number) { number = readNumber(); }
  void readValue(calls::OneOf<calls::Bytes, calls::Bytecode> auto& bytes) {
    bytes = reader_.take(reader_.u32());
  }
  void readValue(calls::Bitmap& bitmap) { bitmap = readBitmap(); }
  void readValue(std::optional<Rectangle>& area) {
    if (reader_.u8() != 0) area = Rectangle{readNumber(), readNumber(), readNumber(), readNumber()};
  }

  double readNumber() {
    const std::uint64_t low = reader_.u32();
    return std::bit_cast<double>(low | std::uint64_t{reader_.u32()} << 32);
  }

  template <class Enum>
  void readValue(calls::Name<Enum>& name) {
    std::string text(reader_.text(reader_.u16()));
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte > 127; }, '?');  // a scene must be valid UTF-8
    name.isNull = text.empty();
    if (!name.isNull) name = script_.assets->nameFrom<Enum>(text);
  }

  template <calls::OneOf<float, std::uint32_t> Word>
  void readValue(calls::Data<Word>& data) {
    swf::ByteReader words(reader_.take(sizeof(Word) * reader_.u32()), "a vector");
    std::vector<Word> values;
    while (!words.atEnd()) values.push_back(std::bit_cast<Word>(words.u32()));
    data = script_.assets->keep<Word>(values);
  }

  void readValue(calls::Matrix& matrix) {
    readValue<float>(matrix);
    if (!matrix || matrix->size() != 16) reader_.fail("a matrix needs 16 numbers");
  }

  const BitmapData* readBitmap() {
    const std::uint32_t width = reader_.u32();
    const std::uint32_t height = reader_.u32();
    if (std::min(width, height) < 1 || std::max(width, height) > kMaxImageSide)
      reader_.fail(fmt::format("a bitmap cannot be {}x{}", width, height));
    const std::size_t size = std::size_t{4} * width * height;
    const swf::ByteView colours = reader_.take(size);
    const swf::ByteView alphas = reader_.u8() != 0 ? reader_.take(size) : colours;
    BitmapData& bitmap =
        script_.assets->bitmaps.emplace_back(static_cast<int>(width), static_cast<int>(height));
    for (std::size_t at = 0; at < size; at += 4)
      bitmap.pixels[at / 4] = argb::pack(colours[at + 1], colours[at + 2], colours[at + 3], alphas[at]);
    return &bitmap;
  }

  template <class Handle>
  void readValue(calls::Ref<Handle>& resource) {
    const std::uint32_t number = reader_.u32();
    if (number == 0) return;
    resource.index = resourceNumbered(number);
    if (!calls::canName<Handle>(script_.resources[resource.index].kind))
      reader_.fail("the resource is of the wrong kind");
  }

  Call readCall() {
    Call call;
    call.viewport = reader_.u8();
    if (call.viewport >= Stage::kStage3DCount) reader_.fail("there is no such viewport");
    if (const std::uint32_t receiver = reader_.u32(); receiver != 0)
      call.resource = resourceNumbered(receiver);
    const std::string_view name = reader_.text(reader_.u16());
    const calls::Method* method = calls::findMethod(
        name, call.resource >= 0 ? std::optional(script_.resources[call.resource].kind) : std::nullopt);
    if (method == nullptr) reader_.fail("there is no call " + inQuotes(name));
    const auto readAll = [&](const auto* defaults) -> calls::Any {
      auto arguments = *defaults;
      calls::forEachArgument(arguments, [&](auto& argument) { this->readValue(argument); });
      return script_.assets->hold(arguments);
    };
    call.arguments = std::visit(readAll, method->defaults);
    if (method->made) {
      const ResourceKind kind = *method->made;
      call.resource = resources_[reader_.u32()] = static_cast<int>(script_.resources.size());
      script_.resources.push_back({fmt::format("{}{}", nameOf(kind), ++created_[kind]), kind, call.viewport});
    }
    if (call.resource >= 0) call.viewport = script_.resources[call.resource].viewport;
    return call;
  }

  Script& script_;
  swf::ByteReader reader_;
  // A movie that is loaded later may have stand-ins of its own, which count from 1 again.
  std::unordered_map<std::uint32_t, int> resources_;
  std::unordered_map<ResourceKind, int> created_;
  std::bitset<Stage::kStage3DCount> opened_;
};

// Drops the viewports that never yield a frame, and numbers the others anew.
Script withShownViewports(const Script& script, const scene::StageLayout& stage) {
  std::bitset<Stage::kStage3DCount> shown;
  for (const Call& call : script.calls) {
    if (call.yieldsFrame()) shown.set(call.viewport);
  }
  const bool layered = shown.count() > 1;
  Script kept = scene::withoutCalls(script, [&](const Call& call) {
    return !shown[call.viewport] || (call.method().needsStage && !layered);
  });
  if (layered) kept.stage = stage;

  kept.viewports.clear();
  std::array<int, Stage::kStage3DCount> newNumber{};
  for (int viewport = 0; viewport < Stage::kStage3DCount; ++viewport) {
    if (!shown[viewport]) continue;
    newNumber[viewport] = static_cast<int>(kept.viewports.size());
    kept.viewports.push_back(script.viewports[viewport]);
  }
  if (kept.viewports.empty()) kept.viewports.emplace_back();
  for (Call& call : kept.calls) call.viewport = newNumber[call.viewport];
  for (scene::ResourceEntry& resource : kept.resources) resource.viewport = newNumber[resource.viewport];
  return kept;
}

}  // namespace

Script readCallLog(swf::Bytes log, const scene::StageLayout& stage, Limits limits) {
  Script script;
  script.order = TestOrder::gpu;
  script.limits = limits;
  LogReader(script, script.assets->byteArrays.emplace_back(std::move(log))).read();
  return withShownViewports(script, stage);
}

}  // namespace s3dref::record
