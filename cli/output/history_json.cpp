#include "cli/output/history_json.h"

#include <cmath>

#include "agal_vm/text/from_chars.h"
#include "oracle/debug/history_text.h"
#include "s3dref/enum_names.h"

namespace s3dref::cli {
namespace {

// With a float's digits and not a double's. JSON has no NaN or infinity, so those are strings.
Json floatAsJson(float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  if (std::abs(value) < 1e6F && value == std::trunc(value)) return static_cast<int>(value);
  const std::string digits = fmt::format("{}", value);
  double shortest = 0;
  fromChars(digits.data(), digits.data() + digits.size(), shortest);
  return shortest;
}

Json vectorAsJson(const agal::Vec4& value) {
  return {floatAsJson(value[0]), floatAsJson(value[1]), floatAsJson(value[2]), floatAsJson(value[3])};
}

Json registersAsJson(const std::vector<oracle::RegisterValue>& registers) {
  Json object = Json::object();
  for (const auto& [name, value] : registers) object[name] = vectorAsJson(value);
  return object;
}

Json lookupAsJson(const oracle::TracedLookup& lookup) {
  Json texels = Json::array();
  for (const auto& [face, level, x, y, colour] : lookup.texels) {
    texels.push_back({{"face", face}, {"level", level}, {"x", x}, {"y", y}, {"rgba", vectorAsJson(colour)}});
  }
  return {{"texture", lookup.texture},
          {"wrap", nameOf(lookup.sampler.wrap)},
          {"filter", nameOf(lookup.sampler.filter)},
          {"mipfilter", nameOf(lookup.sampler.mipFilter)},
          {"level_of_detail", floatAsJson(lookup.levelOfDetail)},
          {"taps", lookup.taps},
          {"texels", texels}};
}

void addTrace(Json& object, const oracle::ProgramRun& run) {
  for (const oracle::TracedInstruction& instruction : run.trace) {
    Json line = {{"token", instruction.token},
                 {"instruction", instruction.text},
                 {"sources", registersAsJson(instruction.sources)}};
    if (instruction.lookup) line["lookup"] = lookupAsJson(*instruction.lookup);
    if (instruction.result) line["result"] = registersAsJson({*instruction.result});
    if (instruction.conditionHolds) line["condition"] = *instruction.conditionHolds;
    object["trace"].push_back(std::move(line));
  }
}

Json sampleAsJson(const oracle::SampleOutcome& sample, const raster::DepthStencilState& state, bool front) {
  Json object = {{"sample", sample.number},
                 {"written", sample.written},
                 {"before", vectorAsJson(sample.before)},
                 {"after", vectorAsJson(sample.after)}};
  if (!sample.tests) return object;
  const oracle::DepthStencilOutcome& tests = *sample.tests;
  const auto depth = [](std::int32_t value) { return floatAsJson(oracle::depthAsFraction(value)); };
  object["depth"] = {{"value", depth(tests.depth)},
                     {"compare", nameOf(state.depthCompare)},
                     {"passes", tests.depthPasses},
                     {"before", depth(tests.depthBefore)},
                     {"after", depth(tests.depthAfter)}};
  object["stencil"] = {
      {"reference", state.reference},  {"compare", nameOf((front ? state.front : state.back).compare)},
      {"passes", tests.stencilPasses}, {"action", nameOf(tests.action)},
      {"before", tests.stencilBefore}, {"after", tests.stencilAfter}};
  return object;
}

Json fragmentAsJson(const oracle::FragmentEvent& fragment, const raster::DepthStencilState& state) {
  Json object = {{"triangle", fragment.triangle},
                 {"instance", fragment.instance},
                 {"front", fragment.front},
                 {"fate", nameOf(fragment.fate)}};
  for (int i = 0; i < 3; ++i) {
    Json vertex = {{"index", fragment.indices[i]},
                   {"attributes", registersAsJson(fragment.vertices[i].inputs)},
                   {"outputs", registersAsJson(fragment.vertices[i].outputs)}};
    addTrace(vertex, fragment.vertices[i]);
    object["vertices"].push_back(std::move(vertex));
  }
  object["varyings"] = registersAsJson(fragment.fragment.inputs);
  addTrace(object, fragment.fragment);
  object["outputs"] = registersAsJson(fragment.fragment.outputs);
  object["samples"] = Json::array();
  for (const oracle::SampleOutcome& sample : fragment.samples) {
    object["samples"].push_back(sampleAsJson(sample, state, fragment.front));
  }
  return object;
}

void addDetails(Json& object, const oracle::ClearEvent& clear) {
  if (clear.colour) object["rgba"] = vectorAsJson(*clear.colour);
  if (clear.depth) object["depth"] = floatAsJson(*clear.depth);
  if (clear.stencil) object["stencil"] = *clear.stencil;
}

void addDetails(Json& object, const oracle::DroppedDraw& draw) { object["dropped"] = draw.cause; }

void addDetails(Json& object, const oracle::DrawEvent& draw) {
  object["program"] = draw.program;
  object["blend"] = {{"source", nameOf(draw.blend.source)},
                     {"destination", nameOf(draw.blend.destination)},
                     {"colour_mask", draw.blend.colourMask}};
  for (const oracle::FragmentEvent& fragment : draw.fragments) {
    object["fragments"].push_back(fragmentAsJson(fragment, draw.depthStencil));
  }
}

}  // namespace

Json historyAsJson(const oracle::PixelQuestion& question, const oracle::PixelHistory& history) {
  Json events = Json::array();
  for (const oracle::PixelEvent& event : history.events) {
    Json object = {
        {"call", event.call->index}, {"line", event.call->line}, {"method", event.call->method().name}};
    std::visit([&](const auto& what) { addDetails(object, what); }, event.what);
    events.push_back(std::move(object));
  }
  return {{"frame", history.frame},     {"x", question.pixel.x},
          {"y", question.pixel.y},      {"rgba", vectorAsJson(history.colour)},
          {"remark", history.remark},   {"draws_that_missed", history.drawsThatMissed},
          {"events", std::move(events)}};
}

}  // namespace s3dref::cli
