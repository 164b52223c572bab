#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "cli/options/command.h"
#include "cli/output/json_output.h"
#include "s3dref/enum_names.h"
#include "stage3d/atf/description.h"
#include "stage3d/state/bitmaps.h"

namespace s3dref::cli {
namespace {

namespace atf = stage3d::atf;

class AtfCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    const EnumNames families = namesOf(BlockFamily{});
    arguments.positional("FILE", file_, "An ATF file");
    arguments.output("-o,--output", output_, OutputFormat::png, "Decode one level into this PNG file");
    arguments.integer("--level", level_, "The mip level to decode (default 0)");
    arguments.integer("--face", face_, "The face of a cube: 0 to 5 are +X, -X, +Y, -Y, +Z, -Z (default 0)", 0,
                      5);
    arguments.choice("--blocks", {families.begin(), families.end()}, "The encoding to decode (default dxt)",
                     [this](std::size_t index) { family_ = static_cast<BlockFamily>(index); });
    arguments.flag("--json", json_, "Print the description as JSON");
  }

  ExitStatus run() override {
    const std::vector<std::uint8_t> bytes = readFile(file_, limits);
    try {
      if (!output_.empty()) {
        writePng(output_, stage3d::bitmapFrom(atf::decodeLevel(bytes, family_, face_, level_)));
      }
      if (json_) {
        printAsJson(atf::describe(bytes));
      } else if (output_.empty()) {
        printAsText(atf::describe(bytes));
      }
    } catch (const atf::Failure& failure) {
      throw FileError(file_, fmt::format("{} (Error #{})", failure.what(), failure.number));
    } catch (const std::out_of_range& absence) {
      throw FileError(file_, absence.what());
    }
    return ExitStatus::passed;
  }

 private:
  static void printAsText(const atf::Description& description) {
    const auto& [header, format, encodings] = description;
    fmt::print("version  {}\n", header.version);
    fmt::print("format   {} ({}), for a '{}' texture\n", format.code, format.name,
               atf::nameOf(format.storage));
    fmt::print("size     {}x{}{}\n", header.width(), header.height(), header.cube ? " cube" : "");
    fmt::print("levels   {}\n", header.levelCount);
    for (const atf::Encoding& encoding : encodings) {
      fmt::print("{:8} {} bytes, with level{} {}\n", encoding.name, encoding.bytes,
                 encoding.levels.size() == 1 ? "" : "s", fmt::join(encoding.levels, " "));
    }
  }

  static void printAsJson(const atf::Description& description) {
    const auto& [header, format, encodings] = description;
    Json byName = Json::object();
    for (const atf::Encoding& encoding : encodings) {
      byName[std::string(encoding.name)] = {{"bytes", encoding.bytes}, {"levels", encoding.levels}};
    }
    printJson({{"version", header.version},
               {"format", format.code},
               {"format_name", format.name},
               {"texture_format", atf::nameOf(format.storage)},
               {"width", header.width()},
               {"height", header.height()},
               {"cube", header.cube},
               {"levels", header.levelCount},
               {"encodings", byName}});
  }

  std::filesystem::path file_;
  std::filesystem::path output_;
  int level_ = 0;
  int face_ = 0;
  BlockFamily family_ = BlockFamily::dxt;
  bool json_ = false;
};

const Registration<AtfCommand> kAtf("atf", "Describe an ATF texture file, or decode it to PNG");

}  // namespace
}  // namespace s3dref::cli
