#include <fmt/format.h>

#include "agal_vm/float_mode.h"
#include "agal_vm/text/dialects.h"

namespace s3dref {
namespace {

// The instruction at that column, short and with no byte that a terminal would act on.
std::string quotationFrom(std::string_view line, std::size_t column, AgalDialect dialect) {
  constexpr std::size_t kLongest = 100;
  if (dialect == AgalDialect::strict) {
    line = line.substr(0, line.find('|', column - 1));
    line.remove_prefix(line.rfind('|') + 1);
  }
  line = line.substr(0, line.find_last_not_of(agal::kBlanks) + 1);
  line.remove_prefix(std::min(line.find_first_not_of(agal::kBlanks), line.size()));
  std::string text;
  for (const char c : line.substr(0, kLongest)) {
    const auto byte = static_cast<unsigned char>(c == '\t' ? ' ' : c);
    text += byte >= ' ' && byte <= '~' ? fmt::format("{:c}", byte) : fmt::format("\\x{:02X}", byte);
  }
  return line.size() > kLongest ? text + "..." : text;
}

template <class Reader>
void readLines(std::string_view source, AgalDialect dialect, Reader reader) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF")) {
    agal::Cursor().fail("the text is UTF-16; save it as UTF-8");
  }
  for (int number = 1; !source.empty(); ++number) {
    const std::string_view line = source.substr(0, source.find_first_of(agal::kLineEnds));
    const std::string_view code = line.substr(0, line.find("//"));
    try {
      reader.readLine({code, number});
    } catch (const AgalSyntaxError& error) {
      AgalDiagnostic quoting = error.diagnostic();
      quoting.message += fmt::format(" (in '{}')", quotationFrom(code, quoting.column, dialect));
      throw AgalSyntaxError(std::move(quoting));
    }
    source.remove_prefix(line.size());
    source.remove_prefix(source.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, source.size()));
  }
}

}  // namespace

AgalSyntaxError::AgalSyntaxError(AgalDiagnostic diagnostic)
    : runtime_error(
          fmt::format("line {}, column {}: {}", diagnostic.line, diagnostic.column, diagnostic.message)),
      diagnostic_(std::move(diagnostic)) {}

AgalAssembly assembleAgal(ProgramType type, std::string_view source, const AgalOptions& options) {
  const DefaultFloatMode floatMode;  // for reading LOD biases
  AgalAssembly assembly{agal::writeHeader(type, options.version), {}};
  if (options.dialect == AgalDialect::adobe) {
    readLines(source, options.dialect, agal::AdobeReader(type, options, assembly));
  } else {
    readLines(source, options.dialect, agal::StrictReader(type, options, assembly));
  }
  return assembly;
}

}  // namespace s3dref
