#include "agal_vm/text/heading.h"

#include <fmt/format.h>

#include "agal_vm/limits.h"
#include "agal_vm/text/cursor.h"
#include "agal_vm/text/vocabulary.h"

namespace s3dref::agal {

std::string commentFor(Heading heading) {
  return fmt::format("// {} program, version {}", kProgramTypeNames[static_cast<int>(heading.type)],
                     heading.version);
}

std::optional<Heading> headingOf(std::string_view source) {
  const std::string_view firstLine = source.substr(0, source.find_first_of(kLineEnds));
  for (const ProgramType type : {ProgramType::vertex, ProgramType::fragment}) {
    for (int version = 0; version <= kHighestVersion; ++version) {
      if (firstLine.ends_with(commentFor({type, version}))) return Heading{type, version};
    }
  }
  for (Cursor text(source, 1); !text.atEnd(); text.take(1)) {
    const RegisterName* name = findNamed(kRegisterNames, text.takeWhile(isLetter));
    if (name != nullptr && name->only) return Heading{*name->only};
    if (text.rest().starts_with("//")) text.take(text.rest().find_first_of(kLineEnds));
  }
  return std::nullopt;
}

}  // namespace s3dref::agal
