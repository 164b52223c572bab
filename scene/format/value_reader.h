#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json/json.h"
#include "scene/format/asset_loader.h"
#include "scene/format/resource_names.h"
#include "scene/model/method.h"

namespace s3dref::scene {

// Turns JSON into the arguments of calls. Throws JsonError.
class ValueReader {
 public:
  ValueReader(AssetLoader& assets, const ResourceNames& names) : assets_(assets), names_(names) {}

  Value read(const JsonValue& json, const Parameter& parameter);
  const BitmapData* bitmap(const JsonValue& json);
  static Rectangle rectangle(const JsonValue& fourNumbers);

  std::vector<std::string> warnings;  // of the assembler; the caller takes them away

 private:
  ByteSpan bytes(const JsonValue& json);
  ByteSpan fileSlice(const JsonValue& json);
  ByteSpan assemble(const JsonValue& json);
  ResourceRef reference(const JsonValue& json, ValueType type) const;

  AssetLoader& assets_;
  const ResourceNames& names_;
};

// For the scene's own settings, where an unknown name is an error at once.
template <class Enum>
Enum readEnum(const JsonValue& json, std::string_view what) {
  const std::optional<Enum> value = enumFromName<Enum>(json.string());
  if (!value) json.fail(unknownName(what, json.string(), namesOf(Enum{})));
  return *value;
}

}  // namespace s3dref::scene
