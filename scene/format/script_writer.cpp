#include "scene/format/script_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <stdexcept>
#include <unordered_map>

#include "agal_vm/bytecode.h"
#include "agal_vm/float_mode.h"
#include "base/base64.h"
#include "base/image/image_file.h"
#include "base/image/premultiply.h"
#include "base/json/json_text.h"
#include "base/os/files.h"
#include "s3dref/agal.h"
#include "scene/format/format_keys.h"
#include "scene/format/screenshots.h"

namespace s3dref::scene {
namespace {

constexpr std::size_t kSmallData = 256;  // bytes that even a compact scene holds in place

// Spells byte arrays: short ones in place, and long ones as slices of side files.
class ByteStore {
 public:
  ByteStore(std::string stem, std::size_t mostInPlace) : stem_(std::move(stem)), mostInPlace_(mostInPlace) {}

  std::string spell(ByteSpan bytes) {
    if (bytes.size() <= mostInPlace_) return fmt::format(R"({{"base64": "{}"}})", encodeBase64(bytes));
    const auto [slice, isNew] =
        slices_.try_emplace(std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
    if (isNew) slice->second = store(bytes);
    return slice->second;
  }

  std::vector<SideFile> takeFiles() { return std::move(files_); }

 private:
  std::string store(ByteSpan bytes) {
    constexpr std::size_t kFullFile = std::size_t{256} << 20;
    if (files_.empty() || files_.back().bytes.size() + bytes.size() > kFullFile)
      files_.push_back({fmt::format("{}-{}.bin", stem_, files_.size()), {}});
    SideFile& file = files_.back();
    file.bytes.insert(file.bytes.end(), bytes.begin(), bytes.end());
    return fmt::format(R"({{"file": {}, "offset": {}, "length": {}}})", stringAsJson(file.name),
                       file.bytes.size() - bytes.size(), bytes.size());
  }

  std::string stem_;
  std::size_t mostInPlace_;
  std::vector<SideFile> files_;
  std::unordered_map<std::string_view, std::string> slices_;  // by content
};

// Spells bitmaps as PNG files.
class ImageStore {
 public:
  explicit ImageStore(std::string stem) : stem_(std::move(stem)) {}

  // None if no straight alpha gives these pixels.
  std::optional<std::string> spell(const BitmapData& bitmap) {
    const std::string_view pixels(reinterpret_cast<const char*>(bitmap.pixels.data()),
                                  4 * bitmap.pixels.size());
    const auto [image, isNew] = images_.try_emplace({bitmap.width, pixels});
    if (!isNew) return image->second;
    const BitmapData straight = unpremultiplied(bitmap);
    if (premultiplied(straight).pixels != bitmap.pixels) return std::nullopt;
    files_.push_back({fmt::format("{}-{}.png", stem_, files_.size()), encodePng(straight)});
    return image->second = fmt::format(R"({{"image": {}}})", stringAsJson(files_.back().name));
  }

  void moveFilesTo(std::vector<SideFile>& files) { std::ranges::move(files_, std::back_inserter(files)); }

 private:
  std::string stem_;
  std::vector<SideFile> files_;
  std::map<std::pair<int, std::string_view>, std::optional<std::string>> images_;  // by width and content
};

// None for bytes that no text assembles to.
std::optional<std::string> programAsText(ByteSpan bytecode) {
  if (bytecode.size() < agal::kHeaderBytes) return std::nullopt;
  const agal::Header header = agal::readHeader(bytecode);
  if (header.version < 1 || header.version > 4) return std::nullopt;
  const ProgramType type = header.type == 0 ? ProgramType::vertex : ProgramType::fragment;
  std::string text;
  try {
    text = disassembleAgal(bytecode);
    const AgalOptions options{.version = static_cast<int>(header.version), .ignoreLimits = true};
    if (!std::ranges::equal(assembleAgal(type, text, options).bytecode, bytecode)) return std::nullopt;
  } catch (const std::invalid_argument&) {
    return std::nullopt;
  } catch (const AgalSyntaxError&) {
    return std::nullopt;
  }
  std::vector<std::string> lines;
  for (std::size_t start = text.find('\n') + 1; start < text.size();) {  // the heading is left out
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back("\n        " + stringAsJson(text.substr(start, end - start)));
    start = end + 1;
  }
  return fmt::format("\n      {{\"type\": \"{}\", \"version\": {}, \"agal\": [{}]}}", nameOf(type),
                     header.version, fmt::join(lines, ","));
}

std::vector<std::string> uniqueIds(const std::vector<ResourceEntry>& resources) {
  std::vector<std::string> ids;
  std::set<std::string> taken;
  for (const ResourceEntry& resource : resources) {
    std::string id = resource.id.empty() ? std::string(nameOf(resource.kind)) : resource.id;
    while (!taken.insert(id).second) id += fmt::format("_{}", ids.size());
    ids.push_back(stringAsJson(id));
  }
  return ids;
}

std::size_t mostBytesInPlace(SceneStyle style) {
  switch (style) {
    case SceneStyle::plain: return 1024;
    case SceneStyle::readable: return 16384;  // a scene for a bug report should be one file
    case SceneStyle::compact: return kSmallData;
    case SceneStyle::oneFile: break;
  }
  return std::numeric_limits<std::size_t>::max();
}

std::string cornerAndSize(const Rectangle& rectangle) {
  return numbersAsJson(std::array{rectangle.x, rectangle.y, rectangle.width, rectangle.height});
}

class ScriptWriter {
 public:
  ScriptWriter(const Script& script, SceneStyle style, const std::string& stem)
      : script_(script),
        readable_(style != SceneStyle::plain),
        compact_(style == SceneStyle::compact),
        bytes_(stem, mostBytesInPlace(style)),
        images_(stem),
        ids_(uniqueIds(script.resources)) {}

  std::vector<SideFile> write(const std::function<void(std::string_view)>& out) {
    std::string json = fmt::format("{{\n  \"stage3d\": {},\n", kFormatVersion);
    const auto add = [&](std::string_view key, const std::string& value) {
      json += fmt::format("  \"{}\": {},\n", key, value);
    };
    if (!script_.description.empty()) add("description", stringAsJson(script_.description));
    if (readable_ && script_.showsNoDraw) add("showsNoDraw", "true");
    if (readable_ && !script_.readings.empty()) {
      std::vector<std::string> pictures;
      for (const BitmapData* reading : script_.readings) pictures.push_back(spell(reading));
      add("readings", fmt::format("[{}]", fmt::join(pictures, ", ")));
    }
    if (readable_ && !script_.screenshots.empty()) add("screenshots", spellScreenshots(script_.screenshots));
    add("profile", stringAsJson(nameOf(script_.viewports.front().profile)));
    add("order", stringAsJson(nameOf(script_.order)));
    if (!readable_ || script_.blocks != BlockFamily::dxt) add("blocks", stringAsJson(nameOf(script_.blocks)));
    if (script_.stage) add("stage", spellStage(*script_.stage));
    out(json + "  \"calls\": [");
    for (const Call& call : script_.calls)
      out((&call == script_.calls.data() ? "\n    " : ",\n    ") + spellCall(call));
    out("\n  ]\n}\n");
    std::vector<SideFile> files = bytes_.takeFiles();
    images_.moveFilesTo(files);
    return files;
  }

 private:
  std::string spellStage(const StageLayout& stage) {
    std::vector<std::string> videos;
    for (const Video& video : stage.videos) {
      std::vector<std::string> keys;
      if (video.frame != nullptr) keys.push_back("\"frame\": " + spell(video.frame));
      if (video.rect) keys.push_back("\"rect\": " + cornerAndSize(*video.rect));
      videos.push_back(fmt::format("{{{}}}", fmt::join(keys, ", ")));
    }
    std::vector<std::string> viewports;
    viewports.reserve(script_.viewports.size());
    for (const Viewport& viewport : script_.viewports) {
      viewports.push_back(fmt::format(R"({{"x": {}, "y": {}, "visible": {}, "profile": "{}"}})", viewport.x,
                                      viewport.y, viewport.visible, nameOf(viewport.profile)));
    }
    return fmt::format(R"({{"width": {}, "height": {}, "color": {}, "videos": [{}], "viewports": [{}]{}}})",
                       stage.width, stage.height, stage.color, fmt::join(videos, ", "),
                       fmt::join(viewports, ", "),
                       stage.displayList != nullptr ? ", \"displayList\": " + spell(stage.displayList) : "");
  }

  std::string spellCall(const Call& call) {
    const calls::Method& method = call.method();
    const bool creates = method.role == Role::create;
    std::string text = "{";
    if (call.resource >= 0 && !creates) text += fmt::format(R"("on": {}, )", ids_[call.resource]);
    text += fmt::format(R"("{}": "{}")", method.role == Role::property ? "set" : "call", method.name);

    std::vector<std::string> arguments = spellAll(call.arguments);
    if (readable_ && !arguments.empty() && method.parameters.back().isOptional) {
      const std::vector<std::string> defaults = spellAll(method.defaults);
      for (std::size_t at = arguments.size();
           at-- > 0 && method.parameters[at].isOptional && arguments[at] == defaults[at];)
        arguments.pop_back();
    }
    if (!arguments.empty() || !readable_) {
      text += R"(, "args": [)";
      for (const std::string& argument : arguments) {
        if (&argument != arguments.data()) text += argument.front() == '\n' ? "," : ", ";
        text += argument;
      }
      text += ']';
    }
    if (creates && call.throws == 0) text += fmt::format(R"(, "id": {})", ids_[call.resource]);
    if (call.viewport != 0) text += fmt::format(R"(, "viewport": {})", call.viewport);
    if (call.throws != 0) text += fmt::format(R"(, "throws": {})", call.throws);
    return text + '}';
  }

  std::vector<std::string> spellAll(const calls::Any& arguments) {
    std::vector<std::string> spelled;
    const auto add = [&](const auto& argument) { spelled.push_back(this->spell(argument)); };
    std::visit([&](const auto* given) { calls::forEachArgument(*given, add); }, arguments);
    return spelled;
  }

  static std::string spell(bool value) { return value ? "true" : "false"; }
  static std::string spell(int value) { return std::to_string(value); }
  static std::string spell(double value) { return numberAsJson(value); }
  static std::string spell(const Rectangle& rectangle) {
    return "{\"rect\": " + cornerAndSize(rectangle) + "}";
  }
  static std::string spell(std::span<const float> numbers) { return numbersAsJson(numbers); }
  static std::string spell(std::span<const std::uint32_t> integers) {
    return fmt::format("[{}]", fmt::join(integers, ", "));
  }
  std::string spell(ByteSpan bytes) { return bytes_.spell(bytes); }

  template <class Value>
  std::string spell(const std::optional<Value>& value) {
    return value ? spell(*value) : "null";
  }
  static std::string spell(const calls::Matrix& matrix) {
    return matrix ? "{\"matrix\": " + numbersAsJson(*matrix) + "}" : "null";
  }
  std::string spell(const calls::Bytecode& code) {
    if (!code) return "null";
    const std::optional<std::string> text = readable_ ? programAsText(*code) : std::nullopt;
    return text ? *text : bytes_.spell(*code);
  }

  template <class Enum>
  static std::string spell(const calls::Name<Enum>& name) {
    if (name.isKnown()) return fmt::format("\"{}\"", nameOf(name.value));
    return name.isNull ? "null" : stringAsJson(*name.unknown);
  }

  template <class Handle>
  std::string spell(calls::Ref<Handle> resource) const {
    return resource ? "{\"ref\": " + ids_[resource.index] + "}" : "null";
  }

  std::string spell(calls::Bitmap bitmap) {
    if (bitmap == nullptr) return "null";
    const ByteSpan bgra = calls::bytesOf(std::span(bitmap->pixels));
    if (compact_ && bgra.size() > kSmallData) {
      if (std::optional<std::string> image = images_.spell(*bitmap)) return std::move(*image);
    }
    return fmt::format(R"({{"width": {}, "height": {}, "bitmap": {}}})", bitmap->width, bitmap->height,
                       bytes_.spell(bgra));
  }

  const Script& script_;
  bool readable_;
  bool compact_;
  ByteStore bytes_;
  ImageStore images_;
  std::vector<std::string> ids_;  // in quotes
};

}  // namespace

std::vector<SideFile> streamScript(const Script& script, SceneStyle style, const std::string& stem,
                                   const std::function<void(std::string_view)>& write) {
  const DefaultFloatMode floatMode;
  return ScriptWriter(script, style, stem).write(write);
}

WrittenScene writeScript(const Script& script, SceneStyle style, const std::string& stem) {
  WrittenScene written;
  written.sideFiles =
      streamScript(script, style, stem, [&](std::string_view piece) { written.json += piece; });
  return written;
}

void saveScript(const Script& script, SceneStyle style, const std::filesystem::path& file) {
  const WrittenScene written = writeScript(script, style, file.stem().string());
  for (const SideFile& side : written.sideFiles) writeFile(file.parent_path() / side.name, side.bytes);
  writeFile(file, written.json);
}

}  // namespace s3dref::scene
