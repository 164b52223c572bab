#pragma once

#include <cstdint>
#include <filesystem>

namespace s3dref {

enum class OutputFormat : std::uint8_t { png, json, xml, html, swf, text, bytecode };

// Throws FileError if the name's extension promises another format. A name without one will do,
// and so will a device or a name from mktemp.
void requireNameFor(OutputFormat format, const std::filesystem::path& file);

}  // namespace s3dref
