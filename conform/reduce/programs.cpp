#include <algorithm>
#include <bitset>

#include "agal_vm/bytecode.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/usage.h"
#include "conform/judge/bindings.h"
#include "conform/reduce/simpler_programs.h"
#include "conform/reduce/stages.h"
#include "scene/model/call_arguments.h"
#include "scene/model/method.h"
#include "scene/model/script_edit.h"

namespace s3dref::conform {
namespace {

using ProgramPair = std::array<agal::Program, 2>;  // in the order of upload's arguments
using ConstantSet = std::bitset<agal::kMaxVertexConstants>;

// The programs that a call uploads, if it is an upload that Stage3D accepts.
std::optional<ProgramPair> programsOf(const scene::Script& script, const scene::Call& call) {
  if (call.method->name != "upload" || call.throws != 0) return std::nullopt;
  // What is disposed of ignores an upload, whatever the bytes.
  const auto disposes = [&](const scene::Call& earlier) {
    return earlier.method->role == scene::Role::dispose &&
           (earlier.resource < 0 || earlier.resource == call.resource);
  };
  const auto sinceCreation =
      std::span(script.calls).first(call.index).subspan(creatorOf(script, call.resource).index);
  if (std::ranges::any_of(sinceCreation, disposes)) return std::nullopt;
  return ProgramPair{agal::decode(std::get<ByteSpan>(call.arguments[0])),
                     agal::decode(std::get<ByteSpan>(call.arguments[1]))};
}

// A draw is dropped if anything is bound that its program does not read. So it is unbound, and then bound
// again.
std::vector<scene::Call> drawWithoutUnused(const scene::Call& draw, const Bindings& bindings,
                                           const ProgramPair& programs) {
  const agal::Usage vertex = agal::usageOf(programs[0]);
  const agal::Usage fragment = agal::usageOf(programs[1]);
  std::vector<scene::Call> calls{draw};
  const auto unbind = [&](const scene::Call& binding) {
    calls.insert(calls.begin(), scene::makeCall(binding.method->name, {binding.arguments[0]}));
    calls.push_back(binding);
  };
  for (const auto& [slot, binding] : bindings.streams) {
    if (!vertex.attributes[slot]) unbind(*binding);
  }
  for (const auto& [slot, binding] : bindings.textures) {
    if (!vertex.samplers.at(slot) && !fragment.samplers.at(slot)) unbind(*binding);
  }
  return calls;
}

scene::Script withPrograms(const scene::Script& script, const scene::Call& upload,
                           const ProgramPair& programs) {
  scene::Script changed = script;
  changed.calls.clear();
  Bindings bindings;
  bool isUploaded = false;
  for (const scene::Call& call : script.calls) {
    if (call.viewport == upload.viewport) bindings.follow(call);
    if (call.resource == upload.resource) isUploaded = &call == &upload;
    const bool usesThem = isUploaded && call.method->role == scene::Role::draw &&
                          call.viewport == upload.viewport && bindings.program != nullptr &&
                          resourceAt(*bindings.program, 0) == upload.resource;
    for (scene::Call& made : usesThem ? drawWithoutUnused(call, bindings, programs) : std::vector{call}) {
      made.viewport = call.viewport;
      changed.calls.push_back(std::move(made));
    }
  }
  for (std::size_t at = 0; at < programs.size(); ++at)
    changed.calls[upload.index].arguments[at] =
        ByteSpan(changed.assets->byteArrays.emplace_back(agal::encode(programs[at])));
  scene::renumber(changed);
  return changed;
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

// A call for each run of wanted registers among those that `call` sets.
std::vector<scene::Call> callsSetting(const scene::Call& call, const std::vector<bool>& wanted) {
  const auto& numbers = std::get<std::vector<float>>(call.arguments[2]);
  std::vector<scene::Call> calls;
  for (int at = 0; at < std::ssize(wanted); ++at) {
    if (!wanted[at]) continue;
    if (at == 0 || !wanted[at - 1])
      calls.emplace_back(call).arguments = {call.arguments[0], 1.0 * (integerAt(call, 1) + at),
                                            std::vector<float>(), -1.0};
    auto& run = std::get<std::vector<float>>(calls.back().arguments[2]);
    run.insert(run.end(), numbers.begin() + 4L * at, numbers.begin() + 4L * (at + 1));
  }
  return calls;
}

}  // namespace

void dropInstructions(Shrinker& shrinker) {
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    if (std::optional<ProgramPair> programs = programsOf(shrinker.best(), shrinker.best().calls[index]))
      shrinkPrograms(shrinker, index, std::move(*programs));
  }
}

void dropConstants(Shrinker& shrinker) {
  std::array<ConstantSet, 2> read;
  for (const scene::Call& call : shrinker.best().calls) {
    const std::optional<ProgramPair> programs = programsOf(shrinker.best(), call);
    for (std::size_t which = 0; programs && which < read.size(); ++which)
      noteConstantsRead((*programs)[which], read[which]);
  }
  for (std::size_t index = shrinker.best().calls.size(); index-- > 0;) {
    const scene::Call call = shrinker.best().calls[index];
    if (call.method->name != "setProgramConstantsFromVector" || call.throws != 0) continue;
    const int given = static_cast<int>(std::get<std::vector<float>>(call.arguments[2]).size() / 4);
    const ConstantSet fromFirst = read.at(integerAt(call, 0)) >> integerAt(call, 1);
    std::vector<bool> wanted(integerAt(call, 3) < 0 ? given : std::min(given, integerAt(call, 3)));
    for (std::size_t at = 0; at < std::min(wanted.size(), fromFirst.size()); ++at) wanted[at] = fromFirst[at];

    const scene::Script whole = shrinker.best();
    const auto keeps = [&](const std::vector<bool>& left) {
      return shrinker.attempt(withCallReplaced(whole, index, callsSetting(call, left)));
    };
    // With indirect reads, only trying tells which registers matter.
    if (std::ranges::find(wanted, false) != wanted.end()) {
      keeps(wanted);
    } else if (read.at(integerAt(call, 0)).all()) {
      shrinker.bisect(wanted.size(), keeps);
    }
  }
}

}  // namespace s3dref::conform
