#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <getopt.h>

#include <array>

#include "backends/registry.h"
#include "bench/micro/benchmarks.h"
#include "s3dref/enum_names.h"

namespace s3dref::bench {
namespace {

constexpr const char* kMicroUsage = R"(usage: ./dev bench micro [OPTION...] [--benchmark_filter=REGEX]

  --engine fast|reference, --threads N (default 1), --isa NAME, --backend NAME

)";

template <class Enum>
Enum parseName(std::string_view name) {
  if (const auto value = enumFromName<Enum>(name)) return *value;
  throw std::invalid_argument(fmt::format("'{}' is not one of the choices", name));
}

void registerFromArguments(int argc, char** argv) {
  constexpr std::array<option, 5> kOptions{{{"engine", required_argument, nullptr, 'e'},
                                            {"threads", required_argument, nullptr, 't'},
                                            {"isa", required_argument, nullptr, 'i'},
                                            {"backend", required_argument, nullptr, 'b'}}};
  EngineOptions options{.threads = 1};
  std::string backend;
  for (int key = 0; (key = getopt_long(argc, argv, "", kOptions.data(), nullptr)) != -1;) {
    switch (key) {
      case 'e': options.kind = parseName<EngineKind>(optarg); break;
      case 't': options.threads = std::stoi(optarg); break;
      case 'i': options.instructionSet = parseName<InstructionSet>(optarg); break;
      case 'b': backend = optarg; break;
      default: throw std::invalid_argument("see --help");
    }
  }
  if (optind < argc) throw std::invalid_argument(fmt::format("unexpected argument '{}'", argv[optind]));

  const EnginePtr engine =
      backend.empty() ? raster::makeEngine(options) : backends::makeBackendEngine(backend);
  registerStages(engine);
  registerInterpreter(engine);
}

}  // namespace
}  // namespace s3dref::bench

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv, [] { fmt::print("{}", s3dref::bench::kMicroUsage); });
  s3dref::bench::registerFromArguments(argc, argv);
  benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "s3dref_micro: %s\n", error.what());
  return 2;
}
