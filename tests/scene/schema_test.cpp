#include <gmock/gmock.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

#include "base/os/files.h"
#include "s3dref/enum_names.h"
#include "scene/format/format_keys.h"
#include "scene/model/script.h"
#include "stage3d/calls/calls.h"

// docs/scene.schema.json against the tables that the reader uses. A failure prints the JSON that it should
// hold.
namespace s3dref::test {
namespace {

using Schema = nlohmann::json;

Schema publishedSchema() { return Schema::parse(readTextFile("docs/scene.schema.json")); }

template <class Argument>
Schema schemaOfArgument(const Argument& argument) {
  const auto defined = [](const std::string& name) { return Schema{{"$ref", "#/definitions/" + name}}; };
  if constexpr (requires { argument.isKnown(); }) {
    Schema schema;
    for (const std::string_view name : namesOf(argument.value)) schema["enum"].push_back(name);
    schema["enum"].push_back(nullptr);
    return schema;
  }
  if (std::same_as<Argument, bool>) return defined("boolean");
  if (calls::OneOf<Argument, int, std::optional<int>>) return defined("integer");
  if (std::same_as<Argument, double>) return defined("number");
  if (std::same_as<Argument, calls::Numbers>) return defined("numbers");
  if (std::same_as<Argument, calls::Integers>) return defined("integers");
  if (std::derived_from<Argument, calls::Bytes>) return defined("bytes");
  if (std::same_as<Argument, calls::Bitmap>) return defined("bitmap");
  if (std::same_as<Argument, calls::Matrix>) return defined("matrix");
  return defined(std::same_as<Argument, std::optional<Rectangle>> ? "rectangle" : "ref");
}

Schema schemaOf(const calls::Method& method) {
  Schema schema = {{"maxItems", method.parameters.size()}};
  const auto add = [&](const auto& argument) {
    const calls::Parameter& parameter = method.parameters[schema["items"].size()];
    schema["items"].push_back(schemaOfArgument(argument));
    schema["items"].back()["title"] = parameter.name;
    if (!parameter.isOptional) schema["minItems"] = schema["items"].size();
  };
  std::visit([&](const auto* defaults) { calls::forEachArgument(*defaults, add); }, method.defaults);
  return schema;
}

TEST(SceneSchema, DescribesEveryMethodAndItsArguments) {
  std::map<std::pair<std::string, std::string_view>, std::vector<Schema>> forms;
  for (const calls::Method& method : calls::methods()) {
    std::vector<Schema>& known = forms[{method.role == calls::Role::property ? "set" : "call", method.name}];
    if (std::find(known.begin(), known.end(), schemaOf(method)) == known.end())
      known.push_back(schemaOf(method));
  }
  Schema expected;
  for (const auto& [keyAndName, arguments] : forms) {
    const auto& [key, name] = keyAndName;
    expected[key + "Name"]["enum"].push_back(name);
    Schema rule;
    rule["if"]["required"].push_back(key);
    rule["if"]["properties"][key]["const"] = name;
    rule["then"]["properties"]["args"]["anyOf"] = arguments;
    expected["arguments"]["allOf"].push_back(rule);
  }
  const Schema definitions = publishedSchema().at("definitions");
  for (const char* key : {"callName", "setName", "arguments"})
    EXPECT_TRUE(definitions.at(key) == expected[key]) << key << ": " << expected[key].dump();
}

TEST(SceneSchema, HasTheReadersKeysAndSettings) {
  const Schema schema = publishedSchema();
  const auto expectKeys = [](const Schema& object, std::span<const std::string_view> keys) {
    std::vector<std::string> listed;
    for (const auto& entry : object.at("properties").items()) listed.push_back(entry.key());
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(keys));
  };
  const auto expectNames = [](const Schema& setting, EnumNames names) {
    EXPECT_THAT(setting.at("enum").get<std::vector<std::string>>(), testing::ElementsAreArray(names));
  };
  const Schema& definitions = schema.at("definitions");
  expectKeys(schema, scene::kSceneKeys);
  expectKeys(definitions.at("call"), scene::kCallKeys);
  expectKeys(definitions.at("stage"), scene::kStageKeys);
  expectKeys(definitions.at("screenshot"), scene::kScreenshotKeys);
  expectKeys(definitions.at("video"), scene::kVideoKeys);
  expectKeys(definitions.at("viewport"), scene::kViewportKeys);
  expectNames(definitions.at("profile"), namesOf(Profile{}));
  expectNames(schema.at("properties").at("order"), namesOf(TestOrder{}));
  expectNames(schema.at("properties").at("blocks"), namesOf(BlockFamily{}));
}

// The browser tests send that scene through the movie's player and the recorder's stand-ins. It lacks what
// Ruffle cannot do, layers and ATF files.
TEST(CallTable, EachNewCallIsInTheSceneOfEveryCall) {
  std::set<std::string_view> made;
  for (const scene::Call& call : scene::loadScript("tests/record/every_call.json").calls)
    made.insert(call.method().name);
  for (const calls::Method& method : calls::methods()) {
    const scene::Call call{method.defaults};
    const bool isLeftOut =
        method.needsStage ||
        call.is<calls::SetFloatConstants, calls::UploadFloatVertices, calls::CreateVideoTexture,
                calls::UploadVideoFrame, calls::UploadAtf, calls::UploadCubeAtf>();
    EXPECT_TRUE(isLeftOut || made.contains(method.name)) << method.name << " is not in every_call.json";
  }
}

TEST(SceneSchema, TheFormatsPageNamesEveryMethod) {
  const std::string page = readTextFile("docs/scene-format.md");
  for (const calls::Method& method : calls::methods())
    EXPECT_NE(page.find("`" + std::string(method.name)), std::string::npos) << method.name;
}

}  // namespace
}  // namespace s3dref::test
