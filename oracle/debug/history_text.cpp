#include "oracle/debug/history_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iterator>

#include "base/json/json.h"
#include "s3dref/enum_names.h"

namespace s3dref::oracle {
namespace {

std::string vectorText(const agal::Vec4& value) { return fmt::format("({})", fmt::join(value, ", ")); }
std::string colourText(const StoredColour& colour) { return "rgba" + vectorText(colour); }
std::string valueText(const RegisterValue& reg) {
  return fmt::format("{} = {}", reg.name, vectorText(reg.value));
}
const char* passText(bool passes) { return passes ? "passes" : "fails"; }

std::string maskText(std::uint8_t colourMask) {
  std::string channels;
  for (int c = 0; c < 4; ++c) {
    if ((colourMask >> c & 1) != 0) channels += "rgba"[c];
  }
  return colourMask == 15 ? "" : fmt::format(", colour mask {}", channels.empty() ? "none" : channels);
}

class HistoryWriter {
 public:
  std::string text;

  void line(int indent, std::string_view words) {
    fmt::format_to(std::back_inserter(text), "{:{}}{}\n", "", 2 * indent, words);
  }

  void write(const std::string& call, const ClearEvent& clear) {
    std::vector<std::string> parts;
    if (clear.colour) parts.push_back(colourText(*clear.colour));
    if (clear.depth) parts.push_back(fmt::format("depth {}", *clear.depth));
    if (clear.stencil) parts.push_back(fmt::format("stencil {}", *clear.stencil));
    if (parts.empty()) parts.emplace_back("nothing");
    line(0, fmt::format("{}: {}", call, fmt::join(parts, ", ")));
  }

  void write(const std::string& call, const DroppedDraw& dropped) {
    line(0, fmt::format("{}: the draw was dropped: {}", call, dropped.cause));
  }

  void write(const std::string& call, const DrawEvent& draw) {
    line(0, fmt::format("{}: program {}", call, inQuotes(draw.program)));
    for (const FragmentEvent& fragment : draw.fragments) writeFragment(draw, fragment);
  }

 private:
  void writeFragment(const DrawEvent& draw, const FragmentEvent& fragment) {
    const std::string instance =
        fragment.instance > 0 ? fmt::format(" of instance {}", fragment.instance) : "";
    line(1, fmt::format("triangle {}{} (vertices {}; {}): {}", fragment.triangle, instance,
                        fmt::join(fragment.indices, ", "), fragment.front ? "front" : "back",
                        nameOf(fragment.fate)));
    for (int i = 0; i < 3 && !fragment.vertices[i].trace.empty(); ++i) {
      line(2, fmt::format("vertex {}", fragment.indices[i]));
      writeRun(3, fragment.vertices[i]);
    }
    const bool traced = !fragment.fragment.trace.empty();
    if (traced) line(2, "fragment");
    writeRun(traced ? 3 : 2, fragment.fragment);

    for (const SampleOutcome& sample : fragment.samples) {
      if (draw.sampleCount > 1) line(2, fmt::format("sample {} of {}", sample.number, draw.sampleCount));
      writeSample(draw.sampleCount > 1 ? 3 : 2, draw, fragment.front, sample);
    }
  }

  void writeRun(int indent, const ProgramRun& run) {
    for (const RegisterValue& input : run.inputs) line(indent, valueText(input));
    for (const TracedInstruction& instruction : run.trace) {
      line(indent, fmt::format("{}: {}", instruction.token, instruction.text));
      for (const RegisterValue& source : instruction.sources) line(indent + 2, "   " + valueText(source));
      if (instruction.lookup) writeLookup(indent + 2, *instruction.lookup);
      if (instruction.result) line(indent + 2, "-> " + valueText(*instruction.result));
      if (instruction.conditionHolds) line(indent + 2, *instruction.conditionHolds ? "-> true" : "-> false");
    }
    if (!run.trace.empty()) return;
    for (const RegisterValue& output : run.outputs) line(indent, valueText(output));
  }

  void writeLookup(int indent, const TracedLookup& lookup) {
    const auto& [wrap, filter, mipFilter] = lookup.sampler;
    line(indent, fmt::format("   texture {} <{},{},{}>, level of detail {}{}", inQuotes(lookup.texture),
                             nameOf(wrap), nameOf(filter), nameOf(mipFilter), lookup.levelOfDetail,
                             lookup.taps > 1 ? fmt::format(", {} taps", lookup.taps) : ""));
    for (const auto& [face, level, x, y, colour] : lookup.texels) {
      line(indent, fmt::format("   texel {},{} of level {}{} = {}", x, y, level,
                               lookup.cube ? fmt::format(", face {}", face) : "", colourText(colour)));
    }
  }

  void writeSample(int indent, const DrawEvent& draw, bool front, const SampleOutcome& sample) {
    if (sample.tests) writeTests(indent, draw.depthStencil, front, *sample.tests);
    if (!sample.written) return;
    line(indent,
         fmt::format("blend {}, {}{}: {} -> {}", nameOf(draw.blend.source), nameOf(draw.blend.destination),
                     maskText(draw.blend.colourMask), colourText(sample.before), colourText(sample.after)));
  }

  void writeTests(int indent, const raster::DepthStencilState& state, bool front,
                  const DepthStencilOutcome& tests) {
    line(indent, fmt::format("depth {} {} {}: {}{}", depthAsFraction(tests.depth), nameOf(state.depthCompare),
                             depthAsFraction(tests.depthBefore), passText(tests.depthPasses),
                             tests.depthAfter != tests.depthBefore ? ", and is stored" : ""));
    const CompareMode compare = (front ? state.front : state.back).compare;
    if (compare == CompareMode::always && tests.action == StencilAction::keep) return;
    const auto mask = [](const char* name, int bits) {
      return bits == 255 ? "" : fmt::format(" ({} mask 0x{:02X})", name, bits);
    };
    const bool compared = tests.depthPasses || state.order == TestOrder::gpu;
    line(indent, fmt::format("stencil {} {} {}{}: {}; {}{} -> {}", state.reference, nameOf(compare),
                             tests.stencilBefore, mask("read", state.readMask),
                             compared ? passText(tests.stencilPasses) : "not compared", nameOf(tests.action),
                             mask("write", state.writeMask), tests.stencilAfter));
  }
};

}  // namespace

std::string historyAsText(const scene::Script& script, const PixelQuestion& question,
                          const PixelHistory& history) {
  HistoryWriter writer;
  for (const PixelEvent& event : history.events) {
    std::visit([&](const auto& what) { writer.write(describeCall(script, *event.call), what); }, event.what);
  }
  if (history.drawsThatMissed > 0) {
    writer.line(0, fmt::format("{} {} the pixel", history.drawsThatMissed,
                               history.drawsThatMissed == 1 ? "draw misses" : "draws miss"));
  }
  const std::string texture =
      question.texture.empty() ? "" : "texture " + inQuotes(question.texture) + " in ";
  writer.line(0, fmt::format("pixel {},{} of {}frame {} is {}{}{}", question.pixel.x, question.pixel.y,
                             texture, history.frame, colourText(history.colour),
                             history.remark.empty() ? "" : "; ", history.remark));
  return writer.text;
}

std::string_view nameOf(Fate fate) {
  constexpr std::array kNames = {"written", "culled",       "scissored",
                                 "killed",  "depth-failed", "stencil-failed"};
  return kNames[static_cast<std::size_t>(fate)];
}

float depthAsFraction(std::int32_t depth) { return static_cast<float>(depth / 16777215.0); }

}  // namespace s3dref::oracle
