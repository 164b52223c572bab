#include <gmock/gmock.h>

#include <array>
#include <map>
#include <nlohmann/json.hpp>

#include "base/os/files.h"
#include "scene/format/format_keys.h"
#include "scene/model/method.h"

// docs/scene.schema.json against the tables that the reader uses. A failure prints the JSON that it should
// hold.
namespace s3dref::test {
namespace {

using Schema = nlohmann::json;

Schema publishedSchema() { return Schema::parse(readTextFile("docs/scene.schema.json")); }

Schema schemaOf(const scene::Parameter& parameter) {
  constexpr std::array kDefinitions = {"boolean",  "integer", "number", "",       "numbers",
                                       "integers", "bytes",   "bitmap", "matrix", "rectangle",
                                       "ref",      "ref",     "ref",    "ref"};
  Schema schema = {{"title", parameter.name}};
  if (parameter.type != scene::ValueType::name) {
    schema["$ref"] =
        std::string("#/definitions/") + kDefinitions.at(static_cast<std::size_t>(parameter.type));
    return schema;
  }
  for (const std::string_view name : parameter.names) schema["enum"].push_back(name);
  schema["enum"].push_back(nullptr);
  return schema;
}

Schema schemaOf(const scene::Method& method) {
  Schema schema = {{"maxItems", method.parameters.size()}};
  for (const scene::Parameter& parameter : method.parameters) {
    schema["items"].push_back(schemaOf(parameter));
    if (!parameter.fallback) schema["minItems"] = schema["items"].size();
  }
  return schema;
}

TEST(SceneSchema, DescribesEveryMethodAndItsArguments) {
  std::map<std::pair<std::string, std::string_view>, std::vector<Schema>> forms;
  for (const auto methods : {scene::contextMethods(), scene::resourceMethods()}) {
    for (const scene::Method& method : methods) {
      std::vector<Schema>& known =
          forms[{method.role == scene::Role::property ? "set" : "call", method.name}];
      if (std::find(known.begin(), known.end(), schemaOf(method)) == known.end())
        known.push_back(schemaOf(method));
    }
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
  expectKeys(definitions.at("video"), scene::kVideoKeys);
  expectKeys(definitions.at("viewport"), scene::kViewportKeys);
  expectNames(definitions.at("profile"), namesOf(Profile{}));
  expectNames(schema.at("properties").at("order"), namesOf(TestOrder{}));
  expectNames(schema.at("properties").at("blocks"), namesOf(BlockFamily{}));
}

TEST(SceneSchema, TheFormatsPageNamesEveryMethod) {
  const std::string page = readTextFile("docs/scene-format.md");
  for (const auto methods : {scene::contextMethods(), scene::resourceMethods()}) {
    for (const scene::Method& method : methods)
      EXPECT_NE(page.find("`" + std::string(method.name)), std::string::npos) << method.name;
  }
}

}  // namespace
}  // namespace s3dref::test
