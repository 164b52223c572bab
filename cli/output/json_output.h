#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace s3dref::cli {

using Json = nlohmann::ordered_json;

// File names need not be UTF-8, and JSON must be.
inline void printJson(const Json& value) {
  fmt::print("{}\n", value.dump(2, ' ', false, Json::error_handler_t::replace));
}

}  // namespace s3dref::cli
