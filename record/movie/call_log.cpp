#include "record/movie/call_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <bitset>
#include <unordered_map>

#include "base/image/image_file.h"
#include "base/json/json.h"
#include "base/limits.h"
#include "s3dref/stage.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"

namespace s3dref::record {
namespace {

using scene::Call;
using scene::Role;
using scene::Script;
using scene::Value;
using scene::ValueType;

bool suits(ResourceKind kind, ValueType type) {
  switch (kind) {
    case ResourceKind::vertexBuffer: return type == ValueType::vertexBuffer;
    case ResourceKind::indexBuffer: return type == ValueType::indexBuffer;
    case ResourceKind::program: return type == ValueType::program;
    default: return type == ValueType::texture;
  }
}

// The movie's own code could have written the log, so none of it is taken on trust.
class LogReader {
 public:
  LogReader(Script& script, swf::ByteView log) : script_(script), reader_(log, "the log of calls") {
    script_.viewports.resize(Stage::kStage3DCount);
  }

  void read() {
    while (!reader_.atEnd()) {
      if (script_.calls.size() == raisedLimit(kMaxLoggedCalls))
        reader_.fail("it goes past " + describeLimit(script_.calls.size(), "calls"));
      Call call = readCall();
      if (!opensViewport(call)) script_.calls.push_back(std::move(call));
    }
  }

 private:
  Call readCall() {
    Call call;
    call.viewport = reader_.u8();
    if (call.viewport >= Stage::kStage3DCount) reader_.fail("there is no such viewport");
    if (const std::uint32_t receiver = reader_.u32(); receiver != 0)
      call.resource = resourceNumbered(receiver);
    call.method = &findMethod(reader_.text(reader_.u16()), call.resource);
    call.arguments.reserve(call.method->parameters.size());
    for (const scene::Parameter& parameter : call.method->parameters)
      call.arguments.push_back(readValue(parameter));

    if (call.method->role == Role::create) {
      const ResourceKind kind = *call.method->kind;
      call.resource = resources_[reader_.u32()] = static_cast<int>(script_.resources.size());
      script_.resources.push_back({fmt::format("{}{}", nameOf(kind), ++created_[kind]), kind, call.viewport});
    }
    if (call.resource >= 0) call.viewport = script_.resources[call.resource].viewport;
    return call;
  }

  // A scene's viewports have their first contexts from the start.
  bool opensViewport(const Call& call) {
    if (call.method->name != "requestContext3D" || opened_[call.viewport]) return false;
    const auto* profile = std::get_if<double>(&call.arguments[1]);
    if (profile == nullptr) reader_.fail("there is no such profile");
    script_.viewports[call.viewport].profile = static_cast<Profile>(*profile);
    opened_[call.viewport] = true;
    return true;
  }

  const scene::Method& findMethod(std::string_view name, int receiver) const {
    for (const scene::Method& method : receiver < 0 ? scene::contextMethods() : scene::resourceMethods()) {
      if (method.name == name && (receiver < 0 || method.kind == script_.resources[receiver].kind))
        return method;
    }
    reader_.fail("there is no call " + inQuotes(name));
  }

  int resourceNumbered(std::uint32_t number) const {
    const auto found = resources_.find(number);
    if (found == resources_.end()) reader_.fail(fmt::format("resource {} was never created", number));
    return found->second;
  }

  Value readValue(const scene::Parameter& parameter) {
    switch (parameter.type) {
      case ValueType::boolean: return reader_.u8() != 0 ? 1.0 : 0.0;
      case ValueType::integer: return static_cast<double>(static_cast<std::int32_t>(reader_.u32()));
      case ValueType::number: return readNumber();
      case ValueType::name: return readName(parameter.names);
      case ValueType::numbers: return readWords<float>();
      case ValueType::integers: return readWords<std::uint32_t>();
      case ValueType::bytes: return reader_.take(reader_.u32());
      case ValueType::bitmap: return readBitmap();
      case ValueType::matrix: return readMatrix();
      case ValueType::rectangle:
        return reader_.u8() == 0 ? Value()
                                 : Rectangle{readNumber(), readNumber(), readNumber(), readNumber()};
      default: return readReference(parameter.type);
    }
  }

  double readNumber() {
    const std::uint64_t low = reader_.u32();
    return std::bit_cast<double>(low | std::uint64_t{reader_.u32()} << 32);
  }

  Value readName(EnumNames names) {
    const std::string_view text = reader_.text(reader_.u16());
    if (text.empty()) return {};
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) return static_cast<double>(found - names.begin());
    std::string ascii(text);  // a scene must be valid UTF-8
    std::ranges::replace_if(
        ascii, [](unsigned char byte) { return byte > 127; }, '?');
    return scene::UnknownName{ascii};
  }

  template <class Word>
  std::vector<Word> readWords() {
    swf::ByteReader words(reader_.take(sizeof(Word) * reader_.u32()), "a vector");
    std::vector<Word> values;
    while (!words.atEnd()) values.push_back(std::bit_cast<Word>(words.u32()));
    return values;
  }

  Value readMatrix() {
    std::vector<float> rawData = readWords<float>();
    if (rawData.size() != 16) reader_.fail("a matrix needs 16 numbers");
    return rawData;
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
      bitmap.pixels[at / 4] =
          std::uint32_t{alphas[at]} << 24 | colours[at + 1] << 16 | colours[at + 2] << 8 | colours[at + 3];
    return &bitmap;
  }

  Value readReference(ValueType type) {
    const std::uint32_t number = reader_.u32();
    if (number == 0) return {};
    const int resource = resourceNumbered(number);
    if (!suits(script_.resources[resource].kind, type)) reader_.fail("the resource is of the wrong kind");
    return scene::ResourceRef{resource};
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
    if (call.method->yieldsFrame()) shown.set(call.viewport);
  }
  const bool layered = shown.count() > 1;
  Script kept = scene::withoutCalls(script, [&](const Call& call) {
    return !shown[call.viewport] || (call.method->needsStage && !layered);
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

Script readCallLog(swf::Bytes log, const scene::StageLayout& stage) {
  Script script;
  script.order = TestOrder::gpu;
  script.maxMemory = LoadOptions().maxMemory;
  LogReader(script, script.assets->byteArrays.emplace_back(std::move(log))).read();
  return withShownViewports(script, stage);
}

}  // namespace s3dref::record
