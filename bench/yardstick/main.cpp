#include <fmt/format.h>
#include <fmt/ranges.h>
#include <getopt.h>

#include <array>

#include "base/os/files.h"
#include "bench/yardstick/results.h"

namespace s3dref::bench {
namespace {

constexpr const char* kYardstickUsage = R"(usage: ./dev bench [ROWS...] [OPTION...]
       ./dev bench micro --help
       ./dev bench diff | oracle [FOLDER] | sharpness [FAULT]

Runs s3dref and Mesa by turns, and prints the ratios of their times and memory.
ROWS, by default all: {}

  --rounds N       turns that each renderer gets; its best counts (default 2)
  --scenes FOLDER  scenes for the `scenes` rows, in place of the recorded ones
  --json           print JSON in place of the table; results.json in the work folder has it either way
  --svg FILE       also draw a chart
)";

struct Request {
  Setting setting;
  std::vector<std::string> groups;
  int rounds = 2;
  bool json = false;
  bool help = false;
  std::filesystem::path chart;
};

Request parseRequest(int argc, char** argv) {
  constexpr std::array<option, 10> kOptions{{{"program", required_argument, nullptr, 'p'},
                                             {"work", required_argument, nullptr, 'w'},
                                             {"data", required_argument, nullptr, 'd'},
                                             {"conda-mesa", required_argument, nullptr, 'c'},
                                             {"scenes", required_argument, nullptr, 's'},
                                             {"rounds", required_argument, nullptr, 'r'},
                                             {"svg", required_argument, nullptr, 'v'},
                                             {"json", no_argument, nullptr, 'j'},
                                             {"help", no_argument, nullptr, 'h'}}};
  Request request;
  for (int key = 0; (key = getopt_long(argc, argv, "h", kOptions.data(), nullptr)) != -1;) {
    switch (key) {
      case 'p': request.setting.program = optarg; break;
      case 'w': request.setting.work = optarg; break;
      case 'd': request.setting.data = optarg; break;
      case 'c': request.setting.condaMesa = optarg; break;
      case 's': request.setting.scenes = optarg; break;
      case 'r': request.rounds = std::atoi(optarg); break;
      case 'v': request.chart = optarg; break;
      case 'j': request.json = true; break;
      case 'h': request.help = true; break;
      default: throw std::invalid_argument("see --help");
    }
  }
  if (request.rounds < 1) throw std::invalid_argument("--rounds needs a number from 1");
  if (!request.help && request.setting.work.empty())
    throw std::invalid_argument("start this through ./dev bench");
  request.groups.assign(argv + optind, argv + argc);
  if (request.groups.empty())
    request.groups = request.setting.scenes.empty() ? rowGroupNames() : std::vector<std::string>{"scenes"};
  return request;
}

std::map<std::string, std::string> describePeers(const Setting& setting) {
  std::map<std::string, std::string> peers;
  for (const Renderer& peer : mesaRenderers(setting, "llvmpipe", 0)) {
    const std::string driver = driverOf(peer, setting).value_or("no driver");
    if (!driver.starts_with("llvmpipe"))
      throw std::runtime_error(fmt::format("{} gave {}", peer.name, driver));
    peers[peer.name] = driver;
  }
  return peers;
}

void runYardstick(const Request& request) {
  if (request.help) {
    fmt::print(fmt::runtime(kYardstickUsage), fmt::join(rowGroupNames(), " "));
    return;
  }
  std::vector<Row> rows;
  for (const std::string& group : request.groups) {
    for (Row& row : planRows(group, request.setting)) rows.push_back(std::move(row));
  }
  Results results{describePeers(request.setting), {}, measure(rows, request.setting, request.rounds)};
  for (const Row& row : rows) results.rows.push_back(summarise(row, results.measurements));

  const std::filesystem::path jsonFile = request.setting.work / "results.json";
  writeFile(jsonFile, asJson(results));
  fmt::print(stderr, "Wrote {}\n", jsonFile.string());
  fmt::print("{}", request.json ? asJson(results) : asTable(results));
  if (!request.chart.empty()) writeFile(request.chart, asSvg(results));
}

}  // namespace
}  // namespace s3dref::bench

int main(int argc, char** argv) try {
  s3dref::bench::runYardstick(s3dref::bench::parseRequest(argc, argv));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "s3dref_yardstick: %s\n", error.what());
  return 2;
}
