#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/model/script.h"

// What in a scene is in vain, will differ between machines, or cost speed.
namespace s3dref::oracle {

enum class LintRule : std::uint8_t {
  failedCall,  // ends the scene
  droppedDraw,
  silentError,  // any other error that Flash keeps quiet about
  agalText,     // source that Adobe's assembler reads otherwise
  undefinedValue,
  testOrder,
  noFrame,
  neverShown,
  unsetConstant,
  nothingDrawn,    // no draw of the scene touches a pixel
  noPixel,         // this one does not, which is common in games
  hiddenSurfaces,  // hidden fragments must be shaded
};

enum class LintSeverity : std::uint8_t { error, warning, note };

std::string_view nameOfRule(LintRule rule);
std::string_view nameOfSeverity(LintSeverity severity);
LintSeverity severityOf(LintRule rule);

struct ProgramSpot {
  std::string id;
  ProgramType type = ProgramType::vertex;
  int token = 0;  // from 1
  std::string instruction;
};

struct LintFinding {
  LintRule rule = LintRule::failedCall;
  const scene::Call* call = nullptr;  // in the script: the first of those concerned, or none for the whole
  std::string message;
  std::optional<ProgramSpot> spot = std::nullopt;
  std::size_t callCount = 1;
};

struct LintReport {
  std::vector<LintFinding> findings;     // by call
  std::optional<Profile> lowestProfile;  // none if no profile runs the scene

  bool passed() const;  // there are only notes
};

// Renders the scene once, on the reference engine.
LintReport lint(const scene::Script& script, std::optional<TestOrder> order = std::nullopt);

// "FILE:LINE: call 7 (drawTriangles): warning: ... [undefined-value]"
std::string describe(const scene::Script& script, const LintFinding& finding);

}  // namespace s3dref::oracle
