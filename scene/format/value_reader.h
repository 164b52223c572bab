#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/json/json.h"
#include "scene/format/asset_loader.h"
#include "scene/format/resource_names.h"

namespace s3dref::scene {

// Turns JSON into the arguments of calls. Throws JsonError.
class ValueReader {
 public:
  ValueReader(AssetLoader& assets, const ResourceNames& names) : assets_(assets), names_(names) {}

  // `argument` holds its default, which for all but a number or a name is null.
  template <class Argument>
  void read(const JsonValue& json, Argument& argument) {
    if (std::is_arithmetic_v<Argument> || json.kind() != JsonKind::null) readValue(json, argument);
  }
  template <class Enum>
  void read(const JsonValue& json, calls::Name<Enum>& name) {
    name.isNull = json.kind() == JsonKind::null;
    if (!name.isNull) name = assets_.held().nameFrom<Enum>(json.string());
  }

  const BitmapData* bitmap(const JsonValue& json);
  static Rectangle rectangle(const JsonValue& fourNumbers);

  std::vector<std::string> warnings;  // of the assembler; the caller takes them away

 private:
  static void readValue(const JsonValue& json, bool& flag) { flag = json.boolean(); }
  static void readValue(const JsonValue& json, int& integer);
  static void readValue(const JsonValue& json, std::optional<int>& integer) {
    readValue(json, integer.emplace());
  }
  static void readValue(const JsonValue& json, double& number);
  static void readValue(const JsonValue& json, std::optional<Rectangle>& area);
  void readValue(const JsonValue& json, calls::Numbers& numbers);
  void readValue(const JsonValue& json, calls::Matrix& matrix);
  void readValue(const JsonValue& json, calls::Integers& integers);
  void readValue(const JsonValue& json, calls::Bytes& data) { data = bytes(json); }
  void readValue(const JsonValue& json, calls::Bitmap& image) { image = bitmap(json); }
  template <class Handle>
  void readValue(const JsonValue& json, calls::Ref<Handle>& resource) {
    resource.index = reference(json, calls::canName<Handle>);
  }

  ByteSpan bytes(const JsonValue& json);
  ByteSpan fileSlice(const JsonValue& json);
  ByteSpan assemble(const JsonValue& json);
  int reference(const JsonValue& json, bool (*suits)(ResourceKind)) const;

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
