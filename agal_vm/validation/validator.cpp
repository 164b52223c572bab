#include "agal_vm/validation/validator.h"

#include <fmt/format.h>

#include <algorithm>

#include "agal_vm/text/disassembler.h"
#include "agal_vm/validation/token_checker.h"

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

void blame(Rejection& rejection, const Token& token, ProgramType type) {
  rejection.culprit = fmt::format("in '{}'", textOf(token, type));
}

// For faults that show only once both programs are read: blames the last instruction that fits, if any.
template <class Fits>
void requireLinked(bool holds, Fault fault, int value, const Program& program, Fits fits) {
  if (holds) return;
  Rejection rejection(static_cast<int>(fault), Site{}.describe(fault, value));
  const auto found = std::find_if(program.instructions.rbegin(), program.instructions.rend(), fits);
  if (found != program.instructions.rend()) blame(rejection, encode(*found), program.type);
  throw Rejection(rejection);
}

// The header decides which rules apply; that it suits its argument is checked only when linking.
CheckedProgram checkProgram(std::span<const std::uint8_t> bytecode, const Site& site, Profile profile) {
  checkHeader(bytecode, site, profile);
  const Header header = readHeader(bytecode);
  const Limits limits = limitsOf(static_cast<int>(header.version), profile);
  TokenChecker checker(site, static_cast<ProgramType>(header.type), limits);
  const std::size_t count = tokenCount(bytecode);
  for (std::size_t i = 0; i < count; ++i) {
    try {
      checker.check(readToken(bytecode, i));
    } catch (Rejection& rejection) {
      blame(rejection, readToken(bytecode, i), static_cast<ProgramType>(header.type));
      throw;
    }
    site.require(i < static_cast<std::size_t>(limits.tokens), Fault::tooManyTokens, count);
  }
  return {decode(bytecode), checker.finish()};
}

void checkLinkage(const CheckedProgram& vertex, const CheckedProgram& fragment) {
  const Site site;
  site.require(fragment.program.type == ProgramType::fragment, Fault::notFragmentProgram);
  site.require(vertex.program.type == ProgramType::vertex, Fault::notVertexProgram);
  site.require(vertex.program.version == fragment.program.version, Fault::versionsDiffer);
  const auto writes = [](RegisterType type, int number) {
    return [reg = Register{type, number}](const Instruction& in) { return in.destination.reg == reg; };
  };
  for (int i = 0; i < kMaxVaryings; ++i) {
    const int written = vertex.interface.varyings[i];
    const auto reads = [reg = Register{RegisterType::varying, i}](const Instruction& in) {
      return in.a.reg == reg || in.b.reg == reg;
    };
    requireLinked((fragment.interface.varyings[i] & ~written) == 0, Fault::varyingUnwritten, i,
                  fragment.program, reads);
    requireLinked(written == 0 || written == kFullMask, Fault::varyingPartial, i, vertex.program,
                  writes(RegisterType::varying, i));
  }
  const auto& colours = fragment.interface.outputs;
  site.require(colours[0] == kFullMask, Fault::colourUnwritten);
  requireLinked(vertex.interface.outputs[0] == kFullMask, Fault::positionUnwritten, 0, vertex.program,
                writes(RegisterType::output, 0));
  for (int i = 1; i < kMaxColourOutputs; ++i) {
    requireLinked(colours[i] == 0 || colours[i - 1] != 0, Fault::colourGap, 0, fragment.program,
                  writes(RegisterType::output, i));
  }
}

}  // namespace

std::string describe(const Rejection& rejection) {
  return fmt::format("Error #{}: {}{}", rejection.number, rejection.what(),
                     rejection.culprit.empty() ? "" : " (" + rejection.culprit + ")");
}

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
