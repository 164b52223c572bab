#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

#include "scene/format/value_reader.h"

namespace s3dref::scene {

// Adds to a script, whose settings are read, one call after another. Throws JsonError.
class CallReader {
 public:
  CallReader(Script& script, AssetLoader& assets, ResourceNames& names, ValueReader& values)
      : script_(script), assets_(assets), names_(names), values_(values) {}

  void read(const JsonValue& json, int line);

  // Most of a recording's calls are spelled just as an earlier one is, and can share its arguments. The text
  // must outlive this object.
  bool repeat(std::string_view spelling, int line);
  void rememberLast(std::string_view spelling);

  // "call 7 (setCulling): ", of one that is read or of the one that failed to be.
  std::string describe(std::size_t index) const;

 private:
  const calls::Method& readReceiverAndMethod(const JsonValue& json, Call& call);
  calls::Any readArguments(const JsonValue& json, const calls::Method& method);
  void trackResources(const JsonValue& json, Call& call);
  void add(Call call, int line);

  Script& script_;
  AssetLoader& assets_;
  ResourceNames& names_;
  ValueReader& values_;
  std::string callName_;  // of the latest, as written
  std::unordered_map<std::string_view, std::size_t> bySpelling_;
};

}  // namespace s3dref::scene
