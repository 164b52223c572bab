#include "oracle/lint/lint.h"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <map>
#include <set>
#include <tuple>

#include "agal_vm/opcodes.h"
#include "agal_vm/text/disassembler.h"
#include "base/json/json.h"
#include "rasterizer/reference/observer.h"
#include "scene/cut/draw_trail.h"
#include "scene/cut/warnings.h"
#include "scene/play/idle_engine.h"
#include "stage3d/state/context_state.h"

namespace s3dref::oracle {
namespace {

// Findings that differ only in their call are folded into the first.
class LintLog {
 public:
  void add(LintFinding finding, const std::string& sameAs) {
    const auto [entry, isNew] = positions_.try_emplace({finding.rule, sameAs}, findings_.size());
    if (isNew) return findings_.push_back(std::move(finding));
    ++findings_[entry->second].callCount;
  }

  void addAtSpot(LintRule rule, const scene::Call& call, const ProgramSpot& spot,
                 const std::string& message) {
    add({rule, &call, message, spot},
        fmt::format("{} {} {} {} {}", spot.id, nameOf(spot.type), spot.token, spot.instruction, message));
  }

  std::vector<LintFinding> byCall() && {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const auto& a, const auto& b) { return a.call->index < b.call->index; });
    return std::move(findings_);
  }

 private:
  std::vector<LintFinding> findings_;
  std::map<std::pair<LintRule, std::string>, std::size_t> positions_;
};

struct NamedProgram {
  std::string id;
  raster::ProgramPtr code;

  ProgramSpot spot(ProgramType type, int token) const {
    const agal::Program& program = type == ProgramType::vertex ? code->vertex : code->fragment;
    return {id, type, token, agal::textOf(program.instructions.at(token - 1), type)};
  }
};

bool readsDestination(const raster::BlendState& blend) {
  using enum BlendFactor;
  const BlendFactor source = blend.source;
  return blend.destination != zero || source == destinationColor || source == destinationAlpha ||
         source == oneMinusDestinationColor || source == oneMinusDestinationAlpha;
}

using ConstantSet = std::bitset<agal::kMaxVertexConstants>;

// An indirect read counts only if no constant from its offset on was set.
std::optional<int> unsetConstantIn(const agal::Source& source, int rows, const ConstantSet& set) {
  if (source.indirect) {
    const int first = std::max(source.offset, 0);
    return (set >> first).none() ? std::optional(first) : std::nullopt;
  }
  if (source.reg.type != agal::RegisterType::constant) return std::nullopt;
  for (int number = source.reg.number; number < source.reg.number + rows; ++number) {
    if (!set[number]) return number;
  }
  return std::nullopt;
}

// A replay that draws nothing, and finds all that follows from the calls alone.
class CallInspector final : public scene::IdleEngine, public scene::EffectLog {
 public:
  using EffectLog::EffectLog;

  void beforeCall(const scene::Call& call, scene::Session& session) override {
    EffectLog::beforeCall(call, session);
    call_ = &call;
    session_ = &session;
  }

  void warning(const scene::Call& call, const Stage3DError& error) override {
    EffectLog::warning(call, error);
    silentErrors.emplace(call.index, error.number());
    const LintRule rule = call.role() == scene::Role::draw ? LintRule::droppedDraw : LintRule::silentError;
    log.add({rule, &call, scene::describeSilentError(call, error)}, error.what());
  }

  void draw(const raster::Target& /*target*/, raster::Draw call) override {
    const NamedProgram& program = programs[call_->index] = {
        script().resources[session_->indexOf.at(state().program.get())].id, call.program};
    findUnsetConstants(program, call.program->vertex);
    findUnsetConstants(program, call.program->fragment);
    const std::vector<agal::Instruction>& code = call.program->fragment.instructions;
    const auto note = [&](const char* message, auto isCause) {
      const auto token = static_cast<int>(std::find_if(code.begin(), code.end(), isCause) - code.begin()) + 1;
      log.addAtSpot(LintRule::hiddenSurfaces, *call_, program.spot(ProgramType::fragment, token), message);
    };
    if (call.program->fragmentUsage.discards) {
      note("kil defeats hidden surface removal",
           [](const agal::Instruction& in) { return in.opcode == agal::Opcode::kil; });
    }
    if (call.program->fragmentUsage.writesDepth) {
      note("depth output defeats hidden surface removal", [](const agal::Instruction& in) {
        return in.destination.reg.type == agal::RegisterType::depthOutput;
      });
    }
    if (readsDestination(call.blend) && call.blend.colourMask != 0) {
      const std::string message =
          fmt::format("blending ({}, {}) with program {} defeats hidden surface removal",
                      nameOf(call.blend.source), nameOf(call.blend.destination), inQuotes(program.id));
      log.add({LintRule::hiddenSurfaces, call_, message}, message);
    }
  }

  void fail(const scene::CallFailure& failure) {
    log.add({LintRule::failedCall, call_, failure.cause}, "");
    failed = true;
  }

  LintLog log;
  std::map<std::size_t, NamedProgram> programs;        // by the call that draws with it
  std::set<std::pair<std::size_t, int>> silentErrors;  // call and number
  bool failed = false;

 private:
  // Each register is named once, at its first reader.
  void findUnsetConstants(const NamedProgram& program, const agal::Program& code) {
    ConstantSet known = state().constantsSet[static_cast<int>(code.type)];
    int token = 0;
    const auto check = [&](const agal::Source& source, int rows) {
      const std::optional<int> number = unsetConstantIn(source, rows, known);
      if (!number) return;
      log.addAtSpot(
          LintRule::unsetConstant, *call_, program.spot(code.type, token),
          fmt::format("{} is read but was never set",
                      agal::textOf(agal::Register{agal::RegisterType::constant, *number}, code.type)));
      for (int row = *number; row < (source.indirect ? *number + 1 : source.reg.number + rows); ++row)
        known.set(row);
    };
    for (const agal::Instruction& instruction : code.instructions) {
      ++token;
      const agal::OpcodeInfo& info = agal::infoOf(instruction.opcode);
      if (info.sourceCount >= 1) check(instruction.a, 1);
      if (info.sourceCount == 2 && !info.has(agal::samples)) check(instruction.b, info.rows);
    }
  }

  const stage3d::DrawState& state() const { return session_->context(call_->viewport).drawState; }

  const scene::Call* call_ = nullptr;
  const scene::Session* session_ = nullptr;
};

std::shared_ptr<CallInspector> inspectCalls(const scene::Script& script, std::optional<Profile> profile) {
  auto inspector = std::make_shared<CallInspector>(script);
  try {
    scene::replay(script, {.engine = inspector, .profile = profile}, *inspector);
  } catch (const scene::CallFailure& error) {
    inspector->fail(error);
  }
  return inspector;
}

const char* describeHazard(agal::Hazard hazard) {
  switch (hazard) {
    case agal::Hazard::negativeRoot: return "the root of a negative number";
    case agal::Hazard::negativePowerBase: return "a power of a negative number";
    case agal::Hazard::zeroPowerBase: return "zero to a power of zero or less";
    case agal::Hazard::logOfNonPositive: return "the logarithm of zero or less";
    case agal::Hazard::divisionByZero: return "a division by zero";
    case agal::Hazard::indexOutOfRange: return "an index outside the constants";
    case agal::Hazard::fractionalIndex: return "an index that is not a whole number";
    case agal::Hazard::nanOutput: break;
  }
  return "a NaN output";
}

// A replay on the reference engine, which finds what depends on the values that draws compute.
class ValueInspector final : public raster::Observer, public scene::ReplayListener {
 public:
  explicit ValueInspector(CallInspector& calls) : calls_(calls) {}

  void hazard(ProgramType program, int token, agal::Hazard kind) override {
    hazards_.insert({program, token, kind});
  }

  void orderMattered(int x, int y) override {
    if (!orderPixel_) orderPixel_ = {x, y};
  }

  void covered() override { covered_ = true; }
  void touched() override { touched_ = true; }
  void warning(const scene::Call& call, const Stage3DError& /*error*/) override { failed_ = &call; }

  void afterCall(const scene::Call& call, scene::Session& /*session*/) override {
    if (call.role() == scene::Role::draw && call.throws == 0 && failed_ != &call) noteReach(call);
    for (const auto& [type, token, kind] : hazards_) {
      calls_.log.addAtSpot(LintRule::undefinedValue, call, calls_.programs.at(call.index).spot(type, token),
                           fmt::format("{}, on which GPUs differ", describeHazard(kind)));
    }
    if (orderPixel_) {
      const std::string message =
          fmt::format("the depth or stencil at pixel {},{} depends on the order of the tests (--order)",
                      orderPixel_->first, orderPixel_->second);
      calls_.log.add({LintRule::testOrder, &call, message}, "");
    }
    hazards_.clear();
    orderPixel_.reset();
  }

  bool drewInVain() const { return drew_ && !everTouched_; }

 private:
  void noteReach(const scene::Call& draw) {
    if (!touched_) {
      const std::string message =
          fmt::format("the draw touches no pixel: {}",
                      covered_ ? "every fragment is killed, or fails the depth or stencil test"
                               : "its triangles are culled, too thin, or outside the view or the scissor");
      calls_.log.add({LintRule::noPixel, &draw, message}, message);
    }
    drew_ = true;
    everTouched_ = everTouched_ || touched_;
    covered_ = touched_ = false;
  }

  CallInspector& calls_;
  const scene::Call* failed_ = nullptr;
  bool covered_ = false;  // these two by the draw in progress
  bool touched_ = false;
  bool drew_ = false;
  bool everTouched_ = false;
  std::set<std::tuple<ProgramType, int, agal::Hazard>> hazards_;
  std::optional<std::pair<int, int>> orderPixel_;
};

// The first profile in which no call fails, and none is dropped that the scene's own profile lets through.
std::optional<Profile> lowestProfileFor(const scene::Script& script, const CallInspector& own) {
  for (std::size_t index = 0; index < namesOf(Profile{}).size(); ++index) {
    const auto profile = static_cast<Profile>(index);
    const std::shared_ptr<CallInspector> trial = inspectCalls(script, profile);
    if (trial->failed) continue;
    if (own.failed || std::includes(own.silentErrors.begin(), own.silentErrors.end(),
                                    trial->silentErrors.begin(), trial->silentErrors.end())) {
      return profile;
    }
  }
  return std::nullopt;
}

}  // namespace

LintReport lint(const scene::Script& script, std::optional<TestOrder> order) {
  const std::shared_ptr<CallInspector> calls = inspectCalls(script, std::nullopt);
  for (const scene::Remark& remark : script.remarks) {
    calls->log.add({LintRule::agalText, &script.calls[remark.call], remark.text},
                   fmt::format("{} {}", remark.call, remark.text));
  }
  const std::vector<scene::FollowedDraw> draws = followDraws(*calls);
  for (const auto& [call, fate] : draws) {
    const std::string message(scene::describeFate(fate));
    if (fate != scene::DrawFate::shown && fate != scene::DrawFate::dropped)
      calls->log.add({LintRule::neverShown, call, message}, message);
  }
  ValueInspector values(*calls);
  try {
    scene::replay(script, {.engine = raster::makeObservedEngine(values), .order = order}, values);
  } catch (const scene::CallFailure&) {
    if (!calls->failed) throw;
  }
  const std::optional<Profile> lowestProfile = lowestProfileFor(script, *calls);
  LintReport report{std::move(calls->log).byCall(), lowestProfile};
  if (scene::hidesDrawsOnPurpose(script, draws)) {
    std::erase_if(report.findings, [](const LintFinding& finding) {
      return finding.rule == LintRule::droppedDraw || finding.rule == LintRule::neverShown;
    });
  }
  if (values.drewInVain() && !calls->failed && !script.showsNoDraw && script.frameCount > 0)
    report.findings.push_back({LintRule::nothingDrawn, nullptr, "no draw of the scene touches a pixel"});
  if (scene::showsNothing(script)) {
    report.findings.push_back({LintRule::noFrame, nullptr,
                               "the scene has no frame; end it with a call to present or drawToBitmapData"});
  }
  return report;
}

}  // namespace s3dref::oracle
