#include <algorithm>
#include <bitset>

#include "agal_vm/bytecode.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/usage.h"
#include "conform/reduce/simpler_programs.h"
#include "conform/reduce/stages.h"
#include "scene/model/script_builder.h"
#include "scene/model/script_edit.h"
#include "scene/play/dry_run.h"

namespace s3dref::conform {
namespace {

using ProgramPair = std::array<agal::Program, 2>;  // in the order of upload's arguments
using ConstantSet = std::bitset<agal::kMaxVertexConstants>;

// The programs that a call uploads, if it is an upload that Stage3D accepts.
std::optional<ProgramPair> programsOf(const scene::Call& call) {
  const auto* upload = call.find<calls::UploadProgram>();
  if (upload == nullptr || !upload->vertexProgram || !upload->fragmentProgram || call.throws != 0)
    return std::nullopt;
  return ProgramPair{agal::decode(*upload->vertexProgram), agal::decode(*upload->fragmentProgram)};
}

// A draw is dropped if anything is bound that its program does not read. So it is unbound, and then bound
// again.
void drawWithoutUnused(scene::ScriptBuilder& scene, const scene::Call& draw, scene::Bindings unused,
                       const ProgramPair& programs) {
  const agal::Usage vertex = agal::usageOf(programs[0]);
  const agal::Usage fragment = agal::usageOf(programs[1]);
  std::erase_if(unused.streams, [&](const auto& stream) { return vertex.attributes[stream.index]; });
  std::erase_if(unused.textures, [&](const auto& bound) {
    return vertex.samplers.at(bound.sampler) || fragment.samplers.at(bound.sampler);
  });
  for (const auto& stream : unused.streams) scene.add(calls::SetVertexBufferAt{stream.index, {}});
  for (const auto& bound : unused.textures) scene.add(calls::SetTextureAt{bound.sampler, {}});
  scene.repeat(draw);
  for (const auto& stream : unused.streams) scene.add(stream);
  for (const auto& bound : unused.textures) scene.add(bound);
}

scene::Script withPrograms(const scene::Script& script, const scene::Call& upload,
                           const ProgramPair& programs) {
  const std::vector<std::uint8_t> vertex = agal::encode(programs[0]);
  const std::vector<std::uint8_t> fragment = agal::encode(programs[1]);
  scene::ScriptBuilder changed(firstCalls(script, 0), upload.viewport);
  scene::DryRun run(script);
  bool isUploaded = false;
  for (const scene::Call& call : script.calls) {
    run.make(call);
    if (call.resource == upload.resource) isUploaded = &call == &upload;
    if (&call == &upload) {
      changed.repeat(call, calls::UploadProgram{vertex, fragment});
    } else if (isUploaded && call.role() == scene::Role::draw && call.viewport == upload.viewport &&
               run.bindings(call.viewport).program.index == upload.resource) {
      drawWithoutUnused(changed, call, run.bindings(call.viewport), programs);
    } else {
      changed.repeat(call);
    }
  }
  return std::move(changed).build();
}

void shrinkPrograms(Shrinker& shrinker, std::size_t upload, ProgramPair programs) {
  const scene::Script whole = shrinker.best();
  // The fragment program first, which frees varyings; and from the back, which frees temporaries.
  for (const int which : {1, 0}) {
    for (std::size_t at = programs[which].instructions.size(); at-- > 0 && !shrinker.isExhausted();) {
      for (agal::Program& simpler : simplerPrograms(programs[which], at)) {
        ProgramPair candidate = programs;
        candidate[which] = std::move(simpler);
        if (!shrinker.attempt(withPrograms(whole, whole.calls[upload], candidate))) continue;
        programs = std::move(candidate);
        break;
      }
    }
  }
}

void noteConstantsRead(const agal::Program& program, ConstantSet& read) {
  const auto note = [&](const agal::Source& source, int rows) {
    if (source.indirect) read.set();
    if (source.reg.type != agal::RegisterType::constant) return;
    for (int row = 0; row < rows; ++row) read.set(source.reg.number + row);
  };
  for (const agal::Instruction& instruction : program.instructions) {
    const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
    if (info.sourceCount >= 1) note(instruction.a, 1);
    if (info.sourceCount == 2 && !info.has(agal::samples)) note(instruction.b, info.rows);
  }
}

// With a call for each run of wanted registers among those that `call` sets.
scene::Script withRegisters(const scene::Script& script, const scene::Call& call,
                            const std::vector<bool>& wanted) {
  const auto& set = call.as<calls::SetConstants>();
  scene::ScriptBuilder changed(script, call);
  for (std::size_t first = 0, end = 0; first < wanted.size(); first = end + 1) {
    for (end = first; end < wanted.size() && wanted[end];) ++end;
    if (end == first || !set.data) continue;
    changed.repeat(call, calls::SetConstants{set.programType, set.firstRegister + static_cast<int>(first),
                                             set.data->subspan(4 * first, 4 * (end - first))});
  }
  return std::move(changed).build();
}

}  // namespace

void dropInstructions(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    if (std::optional<ProgramPair> programs = programsOf(shrinker.best().calls[index]))
      shrinkPrograms(shrinker, index, std::move(*programs));
  }
}

void dropConstants(Shrinker& shrinker) {
  std::array<ConstantSet, 2> read;
  for (const scene::Call& call : shrinker.best().calls) {
    const std::optional<ProgramPair> programs = programsOf(call);
    for (std::size_t which = 0; programs && which < read.size(); ++which)
      noteConstantsRead((*programs)[which], read[which]);
  }
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    const scene::Call call = shrinker.best().calls[index];
    const auto* set = call.find<calls::SetConstants>();
    if (set == nullptr || !set->data || call.throws != 0) continue;
    const ConstantSet& ofType = read.at(static_cast<std::size_t>(set->programType.value));
    const ConstantSet fromFirst = ofType >> set->firstRegister;
    std::vector<bool> wanted(set->numRegisters < 0 ? set->data->size() / 4 : set->numRegisters);
    for (std::size_t at = 0; at < std::min(wanted.size(), fromFirst.size()); ++at) wanted[at] = fromFirst[at];

    const scene::Script whole = shrinker.best();
    const auto keeps = [&](const std::vector<bool>& left) {
      return shrinker.attempt(withRegisters(whole, call, left));
    };
    // With indirect reads, only trying tells which registers matter.
    if (std::ranges::find(wanted, false) != wanted.end()) {
      keeps(wanted);
    } else if (ofType.all()) {
      shrinker.bisect(wanted.size(), keeps);
    }
  }
}

}  // namespace s3dref::conform
