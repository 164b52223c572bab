#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "agal_vm/validation/validator.h"
#include "base/base64.h"
#include "base/os/files.h"
#include "s3dref/agal.h"
#include "tests/support/paths.h"

namespace s3dref::agal {
namespace {

nlohmann::json recorded(const char* file, const char* key) {
  return nlohmann::json::parse(readTextFile(test::sharedData() / "agal" / file)).at(key);
}

std::vector<std::uint8_t> recordedBytes(const nlohmann::json& base64) {
  return decodeBase64(base64.get<std::string>());
}

std::vector<std::uint8_t> recordedProgram(const std::string& name) {
  return readFile(test::sharedData() / "agal" / (name + ".agal"));
}

TEST(AgalRecordings, BothDialectsGiveAdobesBytes) {
  SKIP_WITHOUT_SHARED_DATA();
  const nlohmann::json vectors = recorded("assembler_vectors.json", "vectors");
  ASSERT_FALSE(vectors.empty());
  for (const nlohmann::json& vector : vectors) {
    const ProgramType type = vector["type"] == "vertex" ? ProgramType::vertex : ProgramType::fragment;
    for (const AgalDialect dialect : {AgalDialect::strict, AgalDialect::adobe}) {
      EXPECT_EQ(
          assembleAgal(type, vector["source"].get<std::string>(), {vector["version"], dialect}).bytecode,
          recordedBytes(vector["base64"]))
          << vector["name"];
    }
  }
}

TEST(AgalRecordings, UploadsEndAsInFlash) {
  SKIP_WITHOUT_SHARED_DATA();
  const nlohmann::json cases = recorded("upload_cases.json", "cases");
  ASSERT_FALSE(cases.empty());
  for (const nlohmann::json& upload : cases) {
    if (upload["error"] == 3612) continue;  // about a property of ByteArray, which bytes do not have
    nlohmann::json outcome = {nullptr, nullptr, nullptr};
    try {
      validate(recordedBytes(upload["vertex"]), recordedBytes(upload["fragment"]), Profile::baseline);
    } catch (const Rejection& rejection) {
      outcome = {rejection.number, rejection.isArgumentError ? "ArgumentError" : "Error", rejection.what()};
    }
    const nlohmann::json expected = {upload["error"], upload["errorClass"], upload["message"]};
    EXPECT_EQ(outcome.dump(), expected.dump()) << upload["name"];
  }
}

TEST(AgalRecordings, ShippedShadersAreValidAndDisassembleToPlainText) {
  SKIP_WITHOUT_SHARED_DATA();
  for (const std::string name : {"fractal", "raytrace"}) {
    const LinkedPrograms programs =
        validate(recordedProgram(name + "_vertex"), recordedProgram(name + "_fragment"), Profile::standard);
    const std::string text = disassembleAgal(recordedProgram(name + "_fragment"));
    EXPECT_EQ(
        assembleAgal(ProgramType::fragment, text, {programs.fragment.version, AgalDialect::adobe}).bytecode,
        recordedProgram(name + "_fragment"));
  }
}

}  // namespace
}  // namespace s3dref::agal
