#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <thread>

#include "backends/registry.h"
#include "base/json/json.h"
#include "cli/options/command.h"
#include "cli/options/replay_arguments.h"
#include "cli/output/json_output.h"
#include "scene/format/format_keys.h"
#include "scene/play/inventory.h"

namespace s3dref::cli {
namespace {

Json describeBackends() {
  Json list = Json::array();
  for (const std::string& name : backends::backendNames()) {
    try {
      const backends::BackendFacts facts = backends::describeBackend(name);
      list.push_back({{"name", name}, {"available", true}, {"driver", describe(facts)}});
      for (const backends::GpuDevice& device : facts.devices)
        list.back()["devices"].push_back(
            {{"name", device.name}, {"hardware", device.isHardware}, {"taken", device.isTaken}});
      if (facts.gpu.sampleCounts.empty()) continue;
      list.back().update({{"subpixel_bits", facts.gpu.subPixelBits}, {"samples", facts.gpu.sampleCounts}});
    } catch (const std::runtime_error& error) {
      list.push_back({{"name", name}, {"available", false}, {"cause", error.what()}});
    }
  }
  return list;
}

void printProgramInfo(bool asJson) {
  std::vector<std::string_view> instructionSets;
  for (const InstructionSet set : availableInstructionSets()) instructionSets.push_back(nameOf(set));
  const unsigned threads = std::thread::hardware_concurrency();
  const Json backendList = describeBackends();
  if (asJson) {
    return printJson({{"version", S3DREF_VERSION},
                      {"rules_revision", kRulesRevision},
                      {"scene_format", scene::kFormatVersion},
                      {"instruction_sets", instructionSets},
                      {"threads", threads},
                      {"backends", backendList}});
  }
  fmt::print(
      "s3dref {}\nrules revision    {}\nscene format      {}\ninstruction sets  {}\nthreads           {}\n",
      S3DREF_VERSION, kRulesRevision, scene::kFormatVersion, fmt::join(instructionSets, " "), threads);
  for (const Json& backend : backendList) {
    fmt::print("backend {:<10}{}\n", backend.value("name", ""),
               backend.value("driver", "not available: " + backend.value("cause", "")));
    if (!backend.contains("samples")) continue;
    fmt::print("{:18}{} sub-pixel bits, sample counts {}\n", "", backend.value("subpixel_bits", 0),
               fmt::join(backend.at("samples").get<std::vector<int>>(), " "));
    int number = 0;
    for (const Json& device : backend.value("devices", Json::array())) {
      const std::string name = device.at("name");
      fmt::print("{:18}S3DREF_GL_DEVICE={}: {}{}{}\n", "", number++,
                 device.at("hardware") ? "hardware" : "software", name.empty() ? "" : ", " + name,
                 device.at("taken") ? " (taken)" : "");
    }
  }
}

std::string sizeOfResource(const ResourceInfo& info) {
  switch (info.kind) {
    case ResourceKind::vertexBuffer: return fmt::format("{} x {} words", info.width, info.height);
    case ResourceKind::indexBuffer: return fmt::format("{} indices", info.width);
    case ResourceKind::program: return fmt::format("{} + {} tokens", info.width, info.height);
    default:
      return fmt::format("{}x{}{}", info.width, info.height,
                         info.levels > 1 ? fmt::format(", {} levels", info.levels) : "");
  }
}

void printInventoryTable(const scene::Inventory& inventory) {
  using Row = std::array<std::string, 7>;
  const auto saving = [](const std::optional<scene::Saving>& value) {
    return value ? std::to_string(value->bytes) : "";
  };
  std::vector<Row> rows = {{"id", "kind", "format", "size", "bytes", "16-bit saves", "compressed saves"}};
  for (const auto& [id, info, sixteenBit, compressed] : inventory.items) {
    rows.push_back({printable(id), std::string(nameOf(info.kind)),
                    std::string(info.format ? nameOf(*info.format) : ""), sizeOfResource(info),
                    std::to_string(info.bytes), saving(sixteenBit), saving(compressed)});
  }
  rows.push_back({"total", "", "", "", std::to_string(inventory.totalBytes),
                  std::to_string(inventory.sixteenBitSaving), std::to_string(inventory.compressedSaving)});

  constexpr std::size_t kFirstNumber = 4;
  std::array<std::size_t, 7> widths{};
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());
  }
  for (const Row& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += fmt::format(fmt::runtime(column < kFirstNumber ? "{:<{}}  " : "{:>{}}  "), row[column],
                          widths[column]);
    }
    fmt::print("{}\n", line.substr(0, line.find_last_not_of(' ') + 1));
  }
  fmt::print("totalGPUMemory peaks at {} bytes\n", inventory.peakBytes);
}

Json itemAsJson(const scene::InventoryItem& item) {
  const ResourceInfo& info = item.info;
  Json entry = {{"id", item.id},
                {"kind", nameOf(info.kind)},
                {"size", {info.width, info.height}},
                {"bytes", info.bytes}};
  if (info.format) entry.update({{"format", nameOf(*info.format)}, {"levels", info.levels}});
  if (item.sixteenBit)
    entry["sixteen_bit"] = {{"format", nameOf(item.sixteenBit->format)}, {"saves", item.sixteenBit->bytes}};
  if (item.compressed)
    entry["compressed"] = {{"format", nameOf(item.compressed->format)}, {"saves", item.compressed->bytes}};
  return entry;
}

void printSceneInfo(const scene::Script& script, bool asJson) {
  const scene::Inventory inventory = scene::takeInventory(script);
  const std::string_view profile = nameOf(script.viewports.front().profile);
  if (!asJson) {
    fmt::print("{}: profile {}, order {}, calls {}, frames {}\n\n", script.name, profile,
               nameOf(script.order), script.calls.size(), script.frameCount);
    return printInventoryTable(inventory);
  }
  Json resources = Json::array();
  for (const scene::InventoryItem& item : inventory.items) resources.push_back(itemAsJson(item));
  printJson({{"scene", script.name},
             {"description", script.description},
             {"profile", profile},
             {"order", nameOf(script.order)},
             {"calls", script.calls.size()},
             {"frames", script.frameCount},
             {"resources", resources},
             {"total_bytes", inventory.totalBytes},
             {"peak_bytes", inventory.peakBytes}});
}

class InfoCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.path("SCENE", scene_, "List this scene's resources and their memory");
    arguments.flag("--json", json_, "Print the result as JSON");
    replay_.declareLimits(arguments);
  }

  ExitStatus run() override {
    scene_.empty() ? printProgramInfo(json_) : printSceneInfo(replay_.load(scene_), json_);
    return ExitStatus::passed;
  }

 private:
  std::filesystem::path scene_;
  bool json_ = false;
  ReplayArguments replay_{limits};
};

const Registration<InfoCommand> kInfo("info",
                                      "Show versions, instruction sets and backends, or a scene's resources");

}  // namespace
}  // namespace s3dref::cli
