#pragma once

#include "bench/yardstick/measure.h"

namespace s3dref::bench {

struct RatioResult {
  std::string label;
  std::string unit;
  std::string baselineName;  // the one that did best
  double baseline = 0;
  double subject = 0;

  double value() const { return baseline / subject; }
};

struct Statistic {
  std::string name;
  double value = 0;
};

struct RowResult {
  std::string id;
  std::string title;
  std::vector<RatioResult> ratios;
  std::vector<Statistic> statistics;  // only of several ratios
};

struct Results {
  std::map<std::string, std::string> peers;  // the driver behind each
  std::vector<RowResult> rows;
  Measurements measurements;
};

RowResult summarise(const Row& row, const Measurements& measurements);

std::string asTable(const Results& results);
std::string asJson(const Results& results);
// A bar for each ratio of the rows that race llvmpipe's frames.
std::string asSvg(const Results& results);

}  // namespace s3dref::bench
