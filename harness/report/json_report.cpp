#include "harness/report/json_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/os/files.h"
#include "harness/run/fingerprint.h"

namespace s3dref::harness {
namespace {

constexpr int kResultsFormat = 1;

std::string dumpLeniently(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// Counts lose their ".0", and infinity becomes null.
nlohmann::json figuresAsJson(const Exhibit& exhibit) {
  nlohmann::json object = nlohmann::json::object();
  for (const auto& [name, value] : exhibit.figures) {
    const bool whole = std::abs(value) < 1e15 && value == std::trunc(value);
    object[name] = whole ? nlohmann::json(static_cast<std::int64_t>(value)) : nlohmann::json(value);
  }
  return object;
}

nlohmann::json boxAsJson(const std::optional<raster::PixelRect>& box) {
  if (!box) return nullptr;
  return {{"x", box->left}, {"y", box->top}, {"width", box->width()}, {"height", box->height()}};
}

nlohmann::json estimateAsJson(const Estimate& estimate) {
  return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

nlohmann::json timingAsJson(const Timing& timing) {
  nlohmann::json object = {{"scene_hash", timing.sceneHash},
                           {"clock", timing.isFromOutside ? "outside" : "own"},
                           {"counts", timing.counts},
                           {"rounds_ms", timing.rounds},
                           {"ms", estimateAsJson(timing.milliseconds)}};
  if (timing.speed) object["speed"] = estimateAsJson(*timing.speed);
  return object;
}

double positiveFromJson(const nlohmann::json& number) {
  if (number.get<double>() > 0) return number;
  throw std::invalid_argument(fmt::format("{} is no time or speed", number.dump()));
}

Estimate estimateFromJson(const nlohmann::json& object) {
  return {positiveFromJson(object.at("value")), positiveFromJson(object.at("low")),
          positiveFromJson(object.at("high"))};
}

Timing timingFromJson(const nlohmann::json& object) {
  Timing timing{object.at("scene_hash"), object.at("clock") == "outside", object.at("counts")};
  for (const nlohmann::json& round : object.at("rounds_ms")) timing.rounds.push_back(positiveFromJson(round));
  timing.milliseconds = estimateFromJson(object.at("ms"));
  if (object.contains("speed")) timing.speed = estimateFromJson(object.at("speed"));
  return timing;
}

nlohmann::json caseAsJson(const CaseResult& result, const PictureKeys& keysOf) {
  std::vector<std::string> warnings = result.warnings;
  bool lacksPicture = false;
  nlohmann::json images = nlohmann::json::array();
  for (const Exhibit& exhibit : result.exhibits) {
    nlohmann::json image = {{"title", exhibit.title},
                            {"figures", figuresAsJson(exhibit)},
                            {"bounding_box", boxAsJson(exhibit.boundingBox)}};
    for (const Picture& picture : exhibit.pictures) {
      if (!keysOf) break;
      std::map<std::string, std::string> keys = keysOf(picture);
      if (keys.empty()) {
        lacksPicture = true;
        continue;
      }
      keys["title"] = picture.title;
      image["pictures"].push_back(std::move(keys));
    }
    images.push_back(std::move(image));
  }
  if (lacksPicture) warnings.emplace_back("its pictures did not fit into --results; use more shards");
  nlohmann::json object = {{"name", result.name},
                           {"status", nameOf(result.status)},
                           {"description", result.description},
                           {"messages", result.messages},
                           {"warnings", warnings},
                           {"command", result.command},
                           {"seconds", std::round(result.seconds * 1e6) / 1e6},
                           {"images", std::move(images)}};
  if (result.judgedShare) object["judged_share"] = *result.judgedShare;
  if (result.narrowShare) object["narrow_share"] = *result.narrowShare;
  if (!result.accept.empty()) object["accept"] = result.accept;
  if (result.timing) object["timing"] = timingAsJson(*result.timing);
  if (!result.judged) object["judged"] = false;
  return object;
}

Exhibit exhibitFromJson(const nlohmann::json& image) {
  Exhibit exhibit{image.at("title")};
  for (const auto& figure : image.at("figures").items()) {
    exhibit.figures[figure.key()] =
        figure.value().is_null() ? std::numeric_limits<double>::infinity() : figure.value().get<double>();
  }
  if (const nlohmann::json& box = image.at("bounding_box"); !box.is_null()) {
    constexpr int kMost = std::numeric_limits<int>::max() / 2;
    const auto field = [&](const char* key) { return std::clamp(box.at(key).get<int>(), 0, kMost); };
    exhibit.boundingBox = raster::PixelRect::sized(field("x"), field("y"), field("width"), field("height"));
  }
  if (!image.contains("pictures")) return exhibit;
  for (const nlohmann::json& picture : image.at("pictures")) {
    exhibit.pictures.emplace_back(picture.at("title"), picture.at("png").get<std::string>());
  }
  return exhibit;
}

CaseResult caseFromJson(const nlohmann::json& object) {
  const std::string status = object.at("status");
  const auto* known = std::find(kStatusNames.begin(), kStatusNames.end(), status);
  if (known == kStatusNames.end()) throw std::invalid_argument(fmt::format("unknown status '{}'", status));
  CaseResult result{.status = static_cast<Status>(known - kStatusNames.begin()),
                    .messages = object.at("messages"),
                    .description = object.at("description"),
                    .name = object.at("name"),
                    .command = object.at("command"),
                    .seconds = object.at("seconds")};
  result.warnings = object.value("warnings", std::vector<std::string>());
  result.accept = object.value("accept", "");
  result.judged =
      object.value("judged", result.status != Status::unsupported && result.status != Status::stale);
  if (object.contains("judged_share")) result.judgedShare = object.at("judged_share").get<double>();
  if (object.contains("narrow_share")) result.narrowShare = object.at("narrow_share").get<double>();
  if (object.contains("timing")) result.timing = timingFromJson(object.at("timing"));
  for (const nlohmann::json& image : object.at("images")) result.exhibits.push_back(exhibitFromJson(image));
  return result;
}

// Of the names as JSON holds them, in any order.
std::string hashOfRows(const SuiteResults& results) {
  std::vector<std::string> names;
  names.reserve(results.cases.size());
  for (const CaseResult& result : results.cases) names.push_back(dumpLeniently(result.name));
  std::ranges::sort(names);
  return fingerprintOf(dumpLeniently(names));
}

// What the head of a file says of its rows, where that is not true.
std::optional<std::string> miscountIn(const nlohmann::json& root, const SuiteResults& results) {
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    const auto stated = root.at("counts").value(std::string(kStatusNames[i]), nlohmann::json(0));
    if (stated != results.counts[i])
      return fmt::format("it counts {} as {}, and has {}", stated.dump(), kStatusNames[i], results.counts[i]);
  }
  // 0.1.0 wrote no such hash, and passed a run that judged nothing.
  const bool hasHash = root.contains("rows");
  if (hasHash && root.at("rows") != hashOfRows(results)) return "one is missing, repeated or foreign";
  if (root.at("passed") != (hasHash ? results.passed() : results.failures() == 0))
    return "they contradict its \"passed\"";
  return std::nullopt;
}

SuiteResults resultsFromJson(const nlohmann::json& root) {
  if (const int format = root.at("s3dref_results"); format != kResultsFormat) {
    throw std::invalid_argument(
        fmt::format("its format is {}, and this s3dref reads {}", format, kResultsFormat));
  }
  const Shard shard{root.at("shard").at("index"), root.at("shard").at("count")};
  if (shard.index < 1 || shard.index > shard.count) throw std::invalid_argument("there is no such shard");
  SuiteResults results{root.at("command"), root.at("subject"), shard, root.at("selection")};
  results.backend = root.value("backend", "");
  results.madeFrom = root.value("made_from", MadeFrom());
  for (const nlohmann::json& object : root.at("results")) {
    results.cases.push_back(caseFromJson(object));
    results.tally(results.cases.back());
  }
  return results;
}

}  // namespace

std::string resultsAsJson(const SuiteResults& results, WithPictures pictures) {
  if (pictures == WithPictures::no) return resultsAsJson(results, PictureKeys());
  std::size_t bytes = 0;
  return resultsAsJson(results, [&](const Picture& picture) -> std::map<std::string, std::string> {
    if (bytes > kMaxFileBytes / 4 * 3) return {};  // `merge` must be able to read it
    const std::string png = picture.base64Png();
    bytes += png.size();
    return {{"png", png}};
  });
}

std::string resultsAsJson(const SuiteResults& results, const PictureKeys& keysOf) {
  nlohmann::json head = {{"s3dref_results", kResultsFormat},
                         {"command", results.command},
                         {"subject", results.subject},
                         {"selection", results.selection},
                         {"rows", hashOfRows(results)},
                         {"shard", {{"index", results.shard.index}, {"count", results.shard.count}}},
                         {"passed", results.passed()}};
  if (results.judgedNothing()) head["message"] = kNothingJudged;
  if (!results.madeFrom.empty()) head["made_from"] = results.madeFrom;
  if (!results.backend.empty()) head["backend"] = results.backend;
  if (const std::optional<double> share = results.judgedShare.mean()) head["judged_share"] = *share;
  if (const std::optional<double> share = results.narrowShare.mean()) head["narrow_share"] = *share;
  if (const std::optional<Estimate> speed = results.meanSpeed()) head["speed"] = estimateAsJson(*speed);
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) head["counts"][kStatusNames[i]] = results.counts[i];

  // A line for each case, made one at a time: a tree of them all would take many times the text's memory.
  std::string text = dumpLeniently(head);
  text.back() = ',';
  text += R"("results":[)";
  for (const CaseResult& result : results.cases) {
    text += &result == results.cases.data() ? "\n" : ",\n";
    text += dumpLeniently(caseAsJson(result, keysOf));
  }
  text += "\n]}\n";
  return text;
}

bool startsJsonReport(std::string_view text) {
  return (text.starts_with(R"({"backend":)") || text.starts_with(R"({"command":)")) &&
         text.find(R"(,"s3dref_results":)") < text.find('\n');
}

std::string namesAsJson(const std::vector<std::string>& names) { return dumpLeniently(names) + '\n'; }

std::string imageResultAsJson(const CaseResult& result) {
  const Exhibit& exhibit = result.exhibits.at(0);
  nlohmann::json object = figuresAsJson(exhibit);
  object["passed"] = !isFailure(result.status);
  object["message"] = result.messages.at(0);
  object["warnings"] = result.warnings;
  object["bounding_box"] = boxAsJson(exhibit.boundingBox);
  return dumpLeniently(object) + '\n';
}

SuiteResults readResults(const std::filesystem::path& file, Limits limits) {
  const std::string text = readTextFile(file, limits);
  const auto refusal = [&](std::string_view cause) {
    return FileError(file, fmt::format("not a file of results: {}", cause));
  };
  try {
    const nlohmann::json root = nlohmann::json::parse(text);
    SuiteResults results = resultsFromJson(root);
    if (const std::optional<std::string> miscount = miscountIn(root, results))
      throw FileError(file, "its rows do not add up: " + *miscount);
    return results;
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();  // starts with "[json.exception.KIND] "
    throw refusal(cause.substr(cause.find(' ') + 1, 200));
  } catch (const std::invalid_argument& error) {
    throw refusal(error.what());
  }
}

}  // namespace s3dref::harness
