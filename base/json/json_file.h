#pragma once

#include <filesystem>
#include <string>

#include "base/json/json.h"
#include "base/os/files.h"

namespace s3dref {

// Gives what `interpret` makes of a file's JSON. A JsonError becomes a FileError with its line and column.
auto readJsonFile(const std::filesystem::path& file, Limits limits, std::size_t usualBytes,
                  const auto& interpret) {
  const std::string text = readTextFile(file, limits, usualBytes);
  try {
    const JsonTape tape = parseJson(text, limits);
    return interpret(JsonValue(tape));
  } catch (const JsonError& error) {
    const auto [line, column] = placeOf(text, error.offset);
    throw FileError(file.string() + ':' + std::to_string(line) + ':' + std::to_string(column), error.what());
  }
}

}  // namespace s3dref
