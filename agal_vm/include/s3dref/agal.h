#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "s3dref/shader_enums.h"

// AGAL text to bytecode and back. Whether a program is valid is decided by Program3D::upload.
namespace s3dref {

// A remark on a place in AGAL text. Lines and columns count from 1.
struct AgalDiagnostic {
  int line = 0;
  int column = 0;
  std::string message;
};

// what() reads "line 3, column 5: MESSAGE".
class AgalSyntaxError : public std::runtime_error {
 public:
  explicit AgalSyntaxError(AgalDiagnostic diagnostic);
  const AgalDiagnostic& diagnostic() const { return diagnostic_; }

 private:
  AgalDiagnostic diagnostic_;
};

enum class AgalDialect : std::uint8_t {
  strict,  // whatever AGALMiniAssembler would drop in silence is honoured or is an error
  adobe,   // AGALMiniAssembler, with all its quirks
};

struct AgalOptions {
  int version = 1;
  AgalDialect dialect = AgalDialect::strict;
  bool ignoreLimits = false;  // accept register numbers beyond the version's
};

struct AgalAssembly {
  std::vector<std::uint8_t> bytecode;
  std::vector<AgalDiagnostic> warnings;
};

// Throws AgalSyntaxError.
AgalAssembly assembleAgal(ProgramType type, std::string_view source, const AgalOptions& options = {});

// One instruction a line, after a comment that gives the type and version. The text assembles to the
// same bytes. Throws std::invalid_argument if the header is not AGAL's.
std::string disassembleAgal(std::span<const std::uint8_t> bytecode);

}  // namespace s3dref
