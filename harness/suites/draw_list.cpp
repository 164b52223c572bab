#include "harness/suites/draw_list.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <set>
#include <sstream>

#include "agal_vm/bytecode.h"
#include "harness/run/fingerprint.h"
#include "s3dref/enum_names.h"
#include "scene/play/idle_engine.h"
#include "scene/play/replay.h"

namespace s3dref::harness {
namespace {

constexpr std::string_view kDrawListHeading = "s3dref draws 1";

using Facts = std::map<std::string, std::string>;

std::string shortHashOf(std::span<const std::uint8_t> bytes) {
  return '#' + fingerprintOf({reinterpret_cast<const char*>(bytes.data()), bytes.size()}).substr(0, 8);
}

struct BufferCopy : raster::Contents {
  explicit BufferCopy(const raster::Buffer& buffer) : bytes(buffer.byteCount) {}
  std::vector<std::uint8_t> bytes;
};

struct TextureHashes : raster::Contents {
  explicit TextureHashes(const raster::Texture& /*texture*/) {}
  std::map<std::pair<int, int>, std::string> uploads;  // by face and level
};

std::string textureFact(const raster::Texture& texture) {
  std::vector<std::uint8_t> all;
  for (const auto& [place, hash] : raster::contentsOf<TextureHashes>(texture).uploads)
    fmt::format_to(std::back_inserter(all), "{} {} {}", place.first, place.second, hash);
  return fmt::format("{}x{} {}", texture.width, texture.height, all.empty() ? "rendered" : shortHashOf(all));
}

std::string stencilFact(const raster::StencilFace& face) {
  return fmt::format("{} {} {} {}", s3dref::nameOf(face.compare), s3dref::nameOf(face.onBothPass),
                     s3dref::nameOf(face.onDepthFail), s3dref::nameOf(face.onDepthPassStencilFail));
}

std::string targetFact(const raster::Target& target) {
  return fmt::format("{} {}x{}, samples {}",
                     target.colours.front().texture->isBackBuffer ? "back buffer" : "texture", target.width(),
                     target.height(), target.samples);
}

// Only of the vertices that are drawn, as engines leave old ones in their buffers.
std::string streamFact(const raster::VertexStream& stream, const raster::Draw& draw) {
  const std::vector<std::uint8_t>& vertices = raster::contentsOf<BufferCopy>(*stream.buffer).bytes;
  const std::vector<std::uint8_t>& indices = raster::contentsOf<BufferCopy>(*draw.indices).bytes;
  std::vector<std::uint8_t> read;
  const std::size_t size = std::size_t{4} * raster::wordCount(stream.format);
  for (std::size_t corner = 0; corner < std::size_t{3} * draw.triangleCount; ++corner) {
    std::uint16_t index = 0;
    std::memcpy(&index, &indices[2 * (draw.firstIndex + corner)], sizeof index);
    const std::size_t start = 4 * (std::size_t{index} * stream.strideWords + stream.offsetWords);
    if (start + size <= vertices.size())
      read.insert(read.end(), vertices.data() + start, vertices.data() + start + size);
  }
  return fmt::format("{} {}", s3dref::nameOf(stream.format),
                     shortHashOf(stream.instancesPerElement > 0 ? vertices : read));
}

std::set<int> constantsReadBy(const agal::Program& program, int count) {
  std::set<int> read;
  for (const agal::Instruction& instruction : program.instructions) {
    using enum agal::Opcode;
    const int rows = instruction.opcode == m44                                ? 4
                     : instruction.opcode == m33 || instruction.opcode == m34 ? 3
                                                                              : 1;
    for (const auto& [source, span] : {std::pair(instruction.a, 1), std::pair(instruction.b, rows)}) {
      if (!source.indirect && source.reg.type != agal::RegisterType::constant) continue;
      const int end = source.indirect ? count : std::min(count, source.reg.number + span);
      for (int number = source.indirect ? 0 : source.reg.number; number < end; ++number) read.insert(number);
    }
  }
  return read;
}

class DrawLister : public scene::IdleEngine, public scene::ReplayListener {
 public:
  void write(const raster::BufferPtr& buffer, std::size_t byteOffset,
             std::span<const std::uint8_t> bytes) override {
    std::ranges::copy(bytes, raster::contentsOf<BufferCopy>(*buffer).bytes.data() + byteOffset);
  }

  void write(const raster::TexturePtr& texture, int face, int level, raster::Texels texels) override {
    raster::contentsOf<TextureHashes>(*texture).uploads[{face, level}] = shortHashOf(texels.bytes);
  }

  void clear(const raster::Target& target, const raster::Clear& values) override {
    std::string fact = targetFact(target);
    if (values.colour) fact += fmt::format(", colour {}", fmt::join(*values.colour, " "));
    if (values.depth) fact += fmt::format(", depth {}", *values.depth);
    if (values.stencil) fact += fmt::format(", stencil {}", *values.stencil);
    clears_.push_back(std::move(fact));
  }

  void draw(const raster::Target& target, raster::Draw call) override {
    const raster::Program& program = *call.program;
    note("target", targetFact(target));
    note("triangles", call.instanceCount == 1
                          ? std::to_string(call.triangleCount)
                          : fmt::format("{} times {}", call.instanceCount, call.triangleCount));
    note("vertex program", shortHashOf(agal::encode(program.vertex)));
    note("fragment program", shortHashOf(agal::encode(program.fragment)));
    for (const raster::VertexStream& stream : call.streams)
      note(fmt::format("vertex data va{}", stream.attribute), streamFact(stream, call));
    noteConstants("vc", program.vertex, call.vertexConstants);
    noteConstants("fc", program.fragment, call.fragmentConstants);
    for (const auto& [slot, texture, state, finestLevel] : call.samplers) {
      note(fmt::format("texture fs{}", slot), textureFact(*texture));
      note(fmt::format("sampler fs{}", slot),
           fmt::format("{} {} {}", s3dref::nameOf(state.wrap), s3dref::nameOf(state.filter),
                       s3dref::nameOf(state.mipFilter)));
    }
    noteState(call);
    isDropped_ = false;
  }

  void afterCall(const scene::Call& call, scene::Session& /*session*/) override {
    const bool isDraw = call.role() == scene::Role::draw;
    if (!isDraw && !call.yieldsFrame()) return;
    if (isDraw) note("outcome", std::exchange(isDropped_, true) ? "dropped" : "drawn");
    note("clear before it", clears_.empty() ? "none" : fmt::format("{}", fmt::join(clears_, "; ")));
    clears_.clear();
    text += isDraw ? fmt::format("frame {}, draw {}\n", frame_, draw_++)
                   : fmt::format("frame {}, end\n", frame_++);
    text += std::exchange(changes_, {});
    if (!isDraw) draw_ = 0;
  }

  std::string text = std::string(kDrawListHeading) + '\n';

 private:
  void note(const std::string& name, const std::string& value) {
    if (std::exchange(facts_[name], value) != value) changes_ += fmt::format("  {}: {}\n", name, value);
  }

  void noteConstants(const char* bank, const agal::Program& program, const std::vector<agal::Vec4>& values) {
    for (const int number : constantsReadBy(program, static_cast<int>(values.size())))
      note(fmt::format("constant {}{}", bank, number), fmt::format("{}", fmt::join(values[number], " ")));
  }

  void noteState(const raster::Draw& call) {
    const raster::DepthStencilState& tests = call.depthStencil;
    const raster::PixelRect& scissor = call.scissor;
    note("culling", std::string(s3dref::nameOf(call.culling)));
    note("fill mode", std::string(s3dref::nameOf(call.fillMode)));
    note("scissor", fmt::format("{},{},{},{}", scissor.left, scissor.top, scissor.width(), scissor.height()));
    note("depth test", fmt::format("{} {}", tests.depthMask, s3dref::nameOf(tests.depthCompare)));
    note("front stencil", stencilFact(tests.front));
    note("back stencil", stencilFact(tests.back));
    note("stencil reference", fmt::format("{} {} {}", tests.reference, tests.readMask, tests.writeMask));
    note("blending",
         fmt::format("{} {}", s3dref::nameOf(call.blend.source), s3dref::nameOf(call.blend.destination)));
    std::string channels;
    for (int channel = 0; channel < 4; ++channel)
      channels += (call.blend.colourMask >> channel & 1) != 0 ? "rgba"[channel] : '-';
    note("colour mask", channels);
  }

  Facts facts_;
  std::string changes_;
  std::vector<std::string> clears_;
  bool isDropped_ = true;
  int frame_ = 0;
  int draw_ = 0;
};

// Goes through a list a draw at a time. Git may have given it other line ends.
class DrawListReader {
 public:
  explicit DrawListReader(const std::string& text) : lines_(text) {
    readLine();
    readLine();
  }

  // The title of the next draw, whose facts it takes in; empty at the end.
  std::string next() {
    std::string title = line_;
    while (readLine() && line_.starts_with("  ")) {
      const std::size_t colon = line_.find(": ");
      if (colon != std::string::npos) facts[line_.substr(2, colon - 2)] = line_.substr(colon + 2);
    }
    return title;
  }

  Facts facts;

 private:
  bool readLine() {
    line_.clear();
    std::getline(lines_, line_);
    if (line_.ends_with('\r')) line_.pop_back();
    return !line_.empty();
  }

  std::istringstream lines_;
  std::string line_;
};

}  // namespace

std::string listDraws(const scene::Script& script) {
  const auto lister = std::make_shared<DrawLister>();
  scene::replay(script, {.engine = lister}, *lister);
  return std::move(lister->text);
}

bool isDrawList(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n")) == kDrawListHeading;
}

std::vector<std::string> firstChangeOfDraws(const std::string& before, const std::string& now) {
  constexpr std::size_t kMostFactsTold = 8;
  DrawListReader old(before);
  DrawListReader present(now);
  while (true) {
    const std::string oldTitle = old.next();
    const std::string title = present.next();
    if (title != oldTitle) {
      const bool isAdded = oldTitle.empty() || (oldTitle.ends_with("end") && !title.empty());
      return {fmt::format("the calls first differ at {}, which is {}", isAdded ? title : oldTitle,
                          isAdded ? "new" : "gone")};
    }
    if (title.empty()) return {};
    if (old.facts == present.facts) continue;
    for (const auto& fact : old.facts) present.facts.try_emplace(fact.first, "unused");
    std::vector<std::string> messages = {fmt::format("the calls first differ at {}:", title)};
    for (const auto& [name, value] : present.facts) {
      const std::string& was = old.facts.try_emplace(name, "unused").first->second;
      if (was != value) messages.push_back(fmt::format("  {} is {}, and was {}", name, value, was));
    }
    if (const std::size_t count = messages.size() - 1; count > kMostFactsTold) {
      messages.resize(kMostFactsTold + 1);
      messages.push_back(fmt::format("  and {} more", count - kMostFactsTold));
    }
    return messages;
  }
}

}  // namespace s3dref::harness
