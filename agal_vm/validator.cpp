#include "agal_vm/validator.h"

#include "agal_vm/token_checker.h"

namespace s3dref::agal {
namespace {

struct CheckedProgram {
  Program program;
  Interface interface;
};

void checkHeader(std::span<const std::uint8_t> bytecode, const Site& site, Profile profile) {
  site.require(bytecode.size() >= kHeaderBytes + kTokenBytes, Fault::tooShort);
  const Header header = readHeader(bytecode);
  site.require(header.magic == kMagic, Fault::badMagic);
  site.require(header.version <= kHighestVersion, Fault::badVersion, kHighestVersion);
  site.require(static_cast<int>(header.version) <= limitsOf(profile).version, Fault::versionAboveProfile,
               header.version);
  site.require(header.typeTag == kTypeTag, Fault::badTypeTag);
  site.require(header.type <= 1, Fault::badType);
}

// The header decides which rules apply; that it suits its argument is checked only when linking.
CheckedProgram checkProgram(std::span<const std::uint8_t> bytecode, const Site& site, Profile profile) {
  checkHeader(bytecode, site, profile);
  const Header header = readHeader(bytecode);
  const Limits limits = limitsOf(static_cast<int>(header.version), profile);
  TokenChecker checker(site, static_cast<ProgramType>(header.type), limits);
  const std::size_t count = tokenCount(bytecode);
  for (std::size_t i = 0; i < count; ++i) {
    checker.check(readToken(bytecode, i));
    site.require(i < static_cast<std::size_t>(limits.tokens), Fault::tooManyTokens, count);
  }
  return {decode(bytecode), checker.finish()};
}

void checkLinkage(const CheckedProgram& vertex, const CheckedProgram& fragment) {
  const Site site;
  site.require(fragment.program.type == ProgramType::fragment, Fault::notFragmentProgram);
  site.require(vertex.program.type == ProgramType::vertex, Fault::notVertexProgram);
  site.require(vertex.program.version == fragment.program.version, Fault::versionsDiffer);
  for (int i = 0; i < kMaxVaryings; ++i) {
    const int written = vertex.interface.varyings[i];
    site.require((fragment.interface.varyings[i] & ~written) == 0, Fault::varyingUnwritten, i);
    site.require(written == 0 || written == kFullMask, Fault::varyingPartial, i);
  }
  const auto& colours = fragment.interface.outputs;
  site.require(colours[0] == kFullMask, Fault::colourUnwritten);
  site.require(vertex.interface.outputs[0] == kFullMask, Fault::positionUnwritten);
  for (int i = 1; i < kMaxColourOutputs; ++i) {
    site.require(colours[i] == 0 || colours[i - 1] != 0, Fault::colourGap);
  }
}

}  // namespace

LinkedPrograms validate(std::span<const std::uint8_t> vertex, std::span<const std::uint8_t> fragment,
                        Profile profile) {
  if (vertex.empty() || fragment.empty()) {
    throw Rejection(static_cast<int>(Fault::tooShort), Site{}.describe(Fault::tooShort), true);
  }
  CheckedProgram checkedVertex = checkProgram(vertex, {"vertex"}, profile);
  CheckedProgram checkedFragment = checkProgram(fragment, {"fragment"}, profile);
  checkLinkage(checkedVertex, checkedFragment);
  return {std::move(checkedVertex.program), std::move(checkedFragment.program)};
}

std::optional<Rejection> rejectionOf(std::span<const std::uint8_t> bytecode) {
  const bool fragment = bytecode.size() >= kHeaderBytes && readHeader(bytecode).type == 1;
  try {
    checkProgram(bytecode, {fragment ? "fragment" : "vertex"}, Profile::enhanced);
    return std::nullopt;
  } catch (const Rejection& rejection) {
    return rejection;
  }
}

}  // namespace s3dref::agal
