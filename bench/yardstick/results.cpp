#include "bench/yardstick/results.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

namespace s3dref::bench {
namespace {

RatioResult evaluate(const Ratio& ratio, const Measurements& measurements) {
  const auto valueOf = [&](const Job& job) {
    const Measurement& measurement = measurements.at(job);
    return ratio.quantity == Quantity::time ? measurement.milliseconds : measurement.megabytes;
  };
  const Job& best = *std::min_element(ratio.baselines.begin(), ratio.baselines.end(),
                                      [&](const Job& a, const Job& b) { return valueOf(a) < valueOf(b); });
  return {ratio.label, ratio.quantity == Quantity::time ? "ms" : "MB", best.renderer.name, valueOf(best),
          valueOf(ratio.subject)};
}

std::vector<Statistic> statisticsOf(const std::vector<RatioResult>& ratios) {
  double least = ratios.front().value();
  double greatest = least;
  double logSum = 0;
  for (const RatioResult& ratio : ratios) {
    least = std::min(least, ratio.value());
    greatest = std::max(greatest, ratio.value());
    logSum += std::log(ratio.value());
  }
  return {{"geometric mean", std::exp(logSum / static_cast<double>(ratios.size()))},
          {"least", least},
          {"greatest", greatest}};
}

}  // namespace

RowResult summarise(const Row& row, const Measurements& measurements) {
  RowResult result{row.id, row.title, {}, {}};
  for (const Ratio& ratio : row.ratios) result.ratios.push_back(evaluate(ratio, measurements));
  if (result.ratios.size() > 1) result.statistics = statisticsOf(result.ratios);
  return result;
}

std::string asTable(const Results& results) {
  std::string text;
  for (const auto& [name, driver] : results.peers) text += fmt::format("{}: {}\n", name, driver);
  for (const RowResult& row : results.rows) {
    text += fmt::format("\n{}{}\n", row.title, row.ratios.empty() ? ": cannot be measured here" : "");
    for (const RatioResult& ratio : row.ratios) {
      text += fmt::format("  {0:<28}{1:9.2f} {2} /{3:9.2f} {2} ={4:6.2f}  {5}\n", ratio.label, ratio.baseline,
                          ratio.unit, ratio.subject, ratio.value(), ratio.baselineName);
    }
    for (const Statistic& statistic : row.statistics)
      text += fmt::format("  {:>55} {:6.2f}\n", statistic.name, statistic.value);
  }
  return text;
}

std::string asJson(const Results& results) {
  constexpr std::array kKindNames{"frames", "process", "soak"};
  nlohmann::json json{{"peers", results.peers}};
  for (const RowResult& row : results.rows) {
    nlohmann::json& entry = json["rows"].emplace_back(nlohmann::json{{"id", row.id}, {"title", row.title}});
    for (const RatioResult& ratio : row.ratios) {
      entry["ratios"].push_back({{"label", ratio.label},
                                 {"unit", ratio.unit},
                                 {"baseline", ratio.baseline},
                                 {"baseline_name", ratio.baselineName},
                                 {"subject", ratio.subject},
                                 {"ratio", ratio.value()}});
    }
    for (const Statistic& statistic : row.statistics) entry["statistics"][statistic.name] = statistic.value;
  }
  for (const auto& [job, measured] : results.measurements) {
    json["measurements"].push_back({{"kind", kKindNames[static_cast<int>(job.kind)]},
                                    {"scene", job.scene.string()},
                                    {"renderer", job.renderer.name},
                                    {"ms", measured.milliseconds},
                                    {"cpu_ms", measured.cpuMilliseconds},
                                    {"megabytes", measured.megabytes}});
  }
  return json.dump(2) + '\n';
}

}  // namespace s3dref::bench
