#include "scene/format/value_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "base/base64.h"
#include "base/image/image_file.h"
#include "s3dref/agal.h"

namespace s3dref::scene {
namespace {

// The value of an object whose one key says what it is; `form` shows it to the user.
JsonValue tagged(const JsonValue& json, std::string_view key, std::string_view form) {
  if (json.kind() != JsonKind::object) json.failExpecting(form);
  json.allowKeys({key});
  return json.at(key);
}

double readNumber(const JsonValue& json) {
  if (json.kind() != JsonKind::object) return json.number();
  const JsonValue spelling = tagged(json, "number", "a number");
  if (spelling.string() == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (spelling.string() == "Infinity") return std::numeric_limits<double>::infinity();
  if (spelling.string() == "-Infinity") return -std::numeric_limits<double>::infinity();
  spelling.failExpecting(R"("NaN", "Infinity" or "-Infinity")");
}

std::int64_t readInteger(const JsonValue& json) {
  return json.integer(std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max());
}

std::vector<JsonValue> exactly(std::size_t count, const JsonValue& json) {
  std::vector<JsonValue> elements = json.elements();
  if (elements.size() != count)
    json.fail(fmt::format("expected {} numbers, but found {}", count, elements.size()));
  return elements;
}

template <class Element, class Read>
std::vector<Element> readEach(const std::vector<JsonValue>& elements, Read read) {
  std::vector<Element> values;
  values.reserve(elements.size());
  for (const JsonValue& element : elements) values.push_back(static_cast<Element>(read(element)));
  return values;
}

}  // namespace

void ValueReader::readValue(const JsonValue& json, int& integer) {
  integer = static_cast<int>(readInteger(json));
}

void ValueReader::readValue(const JsonValue& json, double& number) { number = readNumber(json); }

void ValueReader::readValue(const JsonValue& json, std::optional<Rectangle>& area) {
  area = rectangle(tagged(json, "rect", R"({"rect": [x, y, width, height]})"));
}

void ValueReader::readValue(const JsonValue& json, calls::Numbers& numbers) {
  numbers = assets_.held().keep<float>(readEach<float>(json.elements(), readNumber));
}

void ValueReader::readValue(const JsonValue& json, calls::Matrix& matrix) {
  const JsonValue list = tagged(json, "matrix", R"({"matrix": [16 numbers]})");
  matrix = assets_.held().keep<float>(readEach<float>(exactly(16, list), readNumber));
}

void ValueReader::readValue(const JsonValue& json, calls::Integers& integers) {
  integers = assets_.held().keep<std::uint32_t>(readEach<std::uint32_t>(json.elements(), readInteger));
}

Rectangle ValueReader::rectangle(const JsonValue& fourNumbers) {
  const std::vector<double> values = readEach<double>(exactly(4, fourNumbers), readNumber);
  return {values[0], values[1], values[2], values[3]};
}

const BitmapData* ValueReader::bitmap(const JsonValue& json) {
  constexpr std::string_view kForm = R"({"image": FILE} or {"bitmap": BYTES, "width": W, "height": H})";
  if (json.kind() != JsonKind::object || json.find("image"))
    return assets_.image(tagged(json, "image", kForm));
  json.allowKeys({"image", "bitmap", "width", "height"});
  const auto width = static_cast<int>(json.at("width").integer(1, kMaxImageSide));
  const auto height = static_cast<int>(json.at("height").integer(1, kMaxImageSide));
  const ByteSpan bgra = bytes(json.at("bitmap"));
  const std::uint64_t needed = std::uint64_t{4} * width * height;
  if (bgra.size() != needed)
    json.fail(
        fmt::format("a {}x{} bitmap has {} bytes, but {} are given", width, height, needed, bgra.size()));
  return assets_.bitmap(bgra, width, height, json);
}

ByteSpan ValueReader::bytes(const JsonValue& json) {
  constexpr std::string_view kForm =
      R"(bytes: {"base64": TEXT}, {"file": NAME} or {"agal": SOURCE, "type": TYPE})";
  if (json.kind() != JsonKind::object) json.failExpecting(kForm);
  if (json.find("file")) return fileSlice(json);
  if (json.find("agal")) return assemble(json);
  if (!json.find("base64")) {
    json.allowKeys({"base64", "file", "offset", "length", "agal", "type", "version"});
    json.failExpecting(kForm);
  }
  const JsonValue text = tagged(json, "base64", kForm);
  try {
    return assets_.keep(decodeBase64(text.string()), text);
  } catch (const std::invalid_argument& error) {
    text.fail(error.what());
  }
}

ByteSpan ValueReader::fileSlice(const JsonValue& json) {
  json.allowKeys({"file", "offset", "length"});
  const ByteSpan whole = assets_.file(json.at("file"));
  const auto count = [&](std::string_view key, std::size_t otherwise) {
    const std::optional<JsonValue> given = json.find(key);
    return given ? static_cast<std::size_t>(given->integer(0, std::numeric_limits<std::uint32_t>::max()))
                 : otherwise;
  };
  const std::size_t offset = count("offset", 0);
  const std::size_t length = count("length", whole.size() - std::min(offset, whole.size()));
  if (offset + length > whole.size()) {
    json.fail(fmt::format("the slice ends at byte {}, but {} has only {}", offset + length,
                          inQuotes(json.at("file").string()), whole.size()));
  }
  return whole.subspan(offset, length);
}

ByteSpan ValueReader::assemble(const JsonValue& json) {
  json.allowKeys({"agal", "type", "version"});
  const JsonValue text = json.at("agal");
  const std::vector<JsonValue> lines = text.kind() == JsonKind::array ? text.elements() : std::vector{text};
  std::string source;
  for (const JsonValue& line : lines) source.append(line.string()).append("\n");

  const auto type = readEnum<ProgramType>(json.at("type"), "program type");
  const std::optional<JsonValue> version = json.find("version");
  const auto describe = [&](const AgalDiagnostic& remark) {
    return fmt::format("{} program, line {}, column {}: {}", nameOf(type), remark.line, remark.column,
                       remark.message);
  };
  try {
    // Register limits are left to the upload, which gives Stage3D's error for them.
    AgalAssembly assembly = assembleAgal(
        type, source,
        {.version = version ? static_cast<int>(version->integer(1, 4)) : 1, .ignoreLimits = true});
    for (const AgalDiagnostic& warning : assembly.warnings) warnings.push_back(describe(warning));
    return assets_.keep(std::move(assembly.bytecode), json);
  } catch (const AgalSyntaxError& error) {
    const bool oneEach = countLineEnds(source) == std::ssize(lines);
    const std::size_t line = error.diagnostic().line - 1;
    (oneEach && line < lines.size() ? lines[line] : text).fail(describe(error.diagnostic()));
  }
}

int ValueReader::reference(const JsonValue& json, bool (*suits)(ResourceKind)) const {
  const JsonValue id = tagged(json, "ref", R"({"ref": ID} or null)");
  const int resource = names_.find(id);
  const ResourceKind kind = names_[resource].kind;
  if (!suits(kind))
    id.fail(fmt::format("{} is the wrong kind of resource ({})", inQuotes(id.string()), nameOf(kind)));
  return resource;
}

}  // namespace s3dref::scene
