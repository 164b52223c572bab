#include "scene/format/call_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "scene/format/format_keys.h"

namespace s3dref::scene {
namespace {

std::string signatureOf(const calls::Method& method) {
  std::vector<std::string> names;
  for (const calls::Parameter& parameter : method.parameters)
    names.push_back(fmt::format(fmt::runtime(parameter.isOptional ? "[{}]" : "{}"), parameter.name));
  return fmt::format("{}({})", method.name, fmt::join(names, ", "));
}

// `receiver` is none for the context.
const calls::Method& methodNamed(const JsonValue& name, bool isProperty,
                                 std::optional<ResourceKind> receiver) {
  const std::string_view text = name.string();
  const auto fits = [&](const calls::Method& method) {
    return (method.role == Role::property) == isProperty && method.isOf(receiver);
  };
  const calls::Method* found = calls::findMethod(text, receiver);
  if (found != nullptr && fits(*found)) return *found;
  if (!receiver && found != nullptr)
    name.fail(isProperty ? "this is a method: use 'call', not 'set'"
                         : "this is a property: use 'set', not 'call'");
  if (!receiver && std::ranges::count(calls::methods(), text, &calls::Method::name) > 0)
    name.fail("this is a resource's method: name the resource with 'on'");
  if (!isProperty && calls::findMethod(text, std::nullopt) != nullptr)
    name.fail("this is the context's method: leave out 'on'");
  std::vector<std::string_view> known;
  for (const calls::Method& method : calls::methods()) {
    if (fits(method)) known.push_back(method.name);
  }
  const std::string what = isProperty ? "property" : "call";
  name.fail(unknownName(receiver ? fmt::format("{} {}", nameOf(*receiver), what) : what, text, known));
}

}  // namespace

void CallReader::read(const JsonValue& json, int line) {
  Call call;
  const calls::Method& method = readReceiverAndMethod(json, call);
  if (const auto value = json.find("throws")) call.throws = static_cast<int>(value->integer(1, 9999));
  if (const auto value = json.find("note")) value->string();
  call.arguments = readArguments(json, method);
  trackResources(json, call);
  assets_.requireRoom(0, json.offset());
  for (std::string& warning : values_.warnings)
    script_.remarks.push_back({script_.calls.size(), std::move(warning)});
  values_.warnings.clear();
  add(call, line);
}

bool CallReader::repeat(std::string_view spelling, int line) {
  const auto earlier = bySpelling_.find(spelling);
  if (earlier != bySpelling_.end()) add(script_.calls[earlier->second], line);
  return earlier != bySpelling_.end();
}

void CallReader::rememberLast(std::string_view spelling) {
  constexpr std::size_t kMostRemembered = std::size_t{1} << 16;
  const Call& call = script_.calls.back();
  const bool hasRemark = !script_.remarks.empty() && script_.remarks.back().call == call.index;
  if (call.role() == Role::create || call.role() == Role::dispose || hasRemark) return;
  if (bySpelling_.size() == kMostRemembered) bySpelling_.clear();
  bySpelling_.emplace(spelling, call.index);
}

std::string CallReader::describe(std::size_t index) const {
  const std::string name =
      index < script_.calls.size() ? std::string(script_.calls[index].method().name) : printable(callName_);
  return name.empty() ? fmt::format("call {}: ", index) : fmt::format("call {} ({}): ", index, name);
}

const calls::Method& CallReader::readReceiverAndMethod(const JsonValue& json, Call& call) {
  const std::optional<JsonValue> method = json.find("call");
  const std::optional<JsonValue> property = json.find("set");
  if (method.has_value() == property.has_value()) {
    json.allowKeys(kCallKeys);
    json.fail("a call needs either the key 'call' or the key 'set'");
  }
  const JsonValue name = method ? *method : *property;
  callName_ = name.string();
  json.allowKeys(kCallKeys);

  std::optional<ResourceKind> receiver;
  if (const auto on = json.find("on")) {
    call.resource = names_.find(*on);
    receiver = names_[call.resource].kind;
    call.viewport = names_[call.resource].viewport;
  }
  if (const auto viewport = json.find("viewport")) {
    const auto index = static_cast<int>(viewport->integer(0, Stage::kStage3DCount - 1));
    if (index >= std::ssize(script_.viewports))
      viewport->fail(fmt::format("'stage' lists no viewport {}", index));
    if (receiver && index != call.viewport)
      viewport->fail(fmt::format("the resource belongs to viewport {}", call.viewport));
    call.viewport = index;
  }
  const calls::Method& found = methodNamed(name, property.has_value(), receiver);
  if (found.needsStage && !script_.stage)
    name.fail("this has no effect unless the scene has the key 'stage'");
  return found;
}

calls::Any CallReader::readArguments(const JsonValue& json, const calls::Method& method) {
  const std::vector<calls::Parameter>& parameters = method.parameters;
  const std::optional<JsonValue> list = json.find("args");
  const std::vector<JsonValue> given = list ? list->elements() : std::vector<JsonValue>();
  if (given.size() > parameters.size())
    given[parameters.size()].fail("too many arguments for " + signatureOf(method));
  std::size_t at = 0;
  const auto readNext = [&](auto& argument) {
    if (at == given.size()) return;
    values_.read(given[at], argument);
    ++at;
  };
  const auto readAll = [&](const auto* defaults) -> calls::Any {
    auto arguments = *defaults;
    calls::forEachArgument(arguments, readNext);
    return assets_.held().hold(arguments);
  };
  calls::Any arguments;
  try {
    arguments = std::visit(readAll, method.defaults);
  } catch (const JsonError& error) {
    throw JsonError(error.offset, fmt::format("{}: {}", parameters[at].name, error.what()));
  }
  if (at < parameters.size() && !parameters[at].isOptional)
    list.value_or(json).fail(
        fmt::format("the argument {} of {} is missing", parameters[at].name, signatureOf(method)));
  return arguments;
}

void CallReader::trackResources(const JsonValue& json, Call& call) {
  const std::optional<JsonValue> id = json.find("id");
  if (const std::optional<ResourceKind> kind = call.method().made) {
    if (id && names_.knows(*id))
      bySpelling_ = decltype(bySpelling_)();  // the same words now name another resource
    call.resource = names_.create(call.throws == 0 ? id : std::nullopt, *kind, call.viewport);
    assets_.charge(2 * sizeof(ResourceEntry), json.offset());
  } else if (id) {
    id->fail("only a call that creates a resource takes an 'id'; 'on' names the one that receives a call");
  } else if (call.role() == Role::dispose) {
    call.resource >= 0 ? names_.dispose(call.resource) : names_.disposeViewport(call.viewport);
  }
}

void CallReader::add(Call call, int line) {
  call.index = script_.calls.size();
  call.line = line;
  callName_.clear();
  script_.calls.push_back(call);
  if (call.yieldsFrame()) ++script_.frameCount;
}

}  // namespace s3dref::scene
