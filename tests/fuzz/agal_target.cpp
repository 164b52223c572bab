#include <fmt/ranges.h>

#include <algorithm>

#include "agal_vm/text/heading.h"
#include "agal_vm/validation/validator.h"
#include "conform/random/random_scene.h"
#include "s3dref/agal.h"
#include "s3dref/enum_names.h"
#include "scene/model/script.h"
#include "tests/fuzz/target.h"

namespace s3dref::fuzz {
namespace {

// Stands between a vertex program and a fragment program in one input.
constexpr std::string_view kBetweenPrograms = "&&&&";

bool survivesDisassembly(std::span<const std::uint8_t> bytecode) {
  std::string text;
  try {
    text = disassembleAgal(bytecode);
  } catch (const std::invalid_argument&) {
    return false;
  }
  const agal::Heading heading = agal::headingOf(text).value();
  require(std::ranges::equal(assembleAgal(heading.type, text, {heading.version}).bytecode, bytecode),
          "a disassembly assembles to the same bytes");
  return true;
}

Outcome runAgalBytecode(std::string_view input) {
  const std::size_t split = std::min(input.find(kBetweenPrograms), input.size());
  const auto vertex = bytesOf(input.substr(0, split));
  const auto fragment = bytesOf(input.substr(std::min(split + kBetweenPrograms.size(), input.size())));
  const auto profile = static_cast<Profile>(input.size() % namesOf(Profile{}).size());
  const bool rejectedAlone = agal::rejectionOf(vertex) || agal::rejectionOf(fragment);
  const bool readable = survivesDisassembly(vertex) && survivesDisassembly(fragment);
  try {
    const auto programs = agal::validate(vertex, fragment, profile);
    require(readable && !rejectedAlone, "programs that are valid together are valid alone");
    return fmt::format("{} and {} instructions", programs.vertex.instructions.size(),
                       programs.fragment.instructions.size());
  } catch (const agal::Rejection&) {
    return std::nullopt;
  }
}

std::string inHexadecimal(std::span<const std::uint8_t> bytes) {
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

Outcome runAgalText(std::string_view input) {
  const agal::Heading heading = agal::headingOf(input).value_or(agal::Heading{});
  Outcome outcome;
  for (const AgalDialect dialect : {AgalDialect::strict, AgalDialect::adobe}) {
    try {
      const bool ignoreLimits = input.size() % 4 == 0;
      const auto bytecode =
          assembleAgal(heading.type, input, {heading.version, dialect, ignoreLimits}).bytecode;
      agal::rejectionOf(bytecode);
      if (!outcome) outcome = inHexadecimal(bytecode);
    } catch (const AgalSyntaxError& error) {
      require(error.diagnostic().line >= 1 && error.diagnostic().column >= 1, "an error has a place");
    }
  }
  return outcome;
}

template <class Visit>
void forEachRandomProgramPair(Visit visit) {
  for (int seed = 0; seed < 12; ++seed) {
    const scene::Script script = scene::parseScript(conform::randomScene(seed), "seed");
    for (const scene::Call& call : script.calls) {
      const auto* upload = call.find<calls::UploadProgram>();
      if (upload != nullptr)
        visit(upload->vertexProgram.value_or(ByteSpan()), upload->fragmentProgram.value_or(ByteSpan()));
    }
  }
}

Seeds agalBytecodeSeeds() {
  Seeds seeds;
  forEachRandomProgramPair([&](ByteSpan vertex, ByteSpan fragment) {
    std::string input(vertex.begin(), vertex.end());
    input.append(kBetweenPrograms).append(fragment.begin(), fragment.end());
    // The length picks the profile, and bytes short of a token are ignored.
    while (input.size() % namesOf(Profile{}).size() != static_cast<std::size_t>(Profile::enhanced))
      input += '\0';
    seeds.push_back({input, fmt::format("{} and {} instructions", vertex.size() / 24, fragment.size() / 24)});
  });
  return seeds;
}

Seeds agalTextSeeds() {
  Seeds seeds = {{"\xEF\xBB\xBFm44 op, va0, vc[va1.x+4] // a comment\r\nmov v0.rg, va1.xy",
                  "a001000000a100"
                  "1800000000000f03000000e400000000010004e401000080"
                  "000000000000030401000054000000000000000000000000"}};
  forEachRandomProgramPair([&](ByteSpan vertex, ByteSpan fragment) {
    for (const ByteSpan code : {vertex, fragment})
      seeds.push_back({disassembleAgal(code), inHexadecimal(code)});
  });
  return seeds;
}

const Registration kAgalBytecode("agal_bytecode", {runAgalBytecode, agalBytecodeSeeds, Form::binary});
const Registration kAgalText("agal_text", {runAgalText, agalTextSeeds, Form::text});

}  // namespace
}  // namespace s3dref::fuzz
