#include "bench/sharpness/suite_search.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <tuple>

#include "backends/registry.h"

namespace s3dref::sharpness {
namespace {

// "depthMask ignored" and "depth/mask_off" both have "depth" and "mask". Endings are cut off.
std::set<std::string> stemsOf(std::string_view name) {
  std::string spaced;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0) spaced += ' ';
    spaced += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : ' ';
  }
  std::set<std::string> stems;
  std::istringstream words(spaced);
  for (std::string word; words >> word;) {
    if (word.size() > 2) stems.insert(word.substr(0, 5));
  }
  return stems;
}

// The order only saves time: first the scenes whose names are like the fault's, then each folder by turns.
std::vector<std::string> likeliestFirst(const std::vector<std::string>& names, const Fault& fault) {
  const std::set<std::string> wanted = stemsOf(fault.name);
  std::map<std::string, int> turns;
  std::set<std::tuple<int, int, std::string>> ranked;
  for (const std::string& name : names) {
    int unlikeness = 0;
    for (const std::string& stem : stemsOf(name)) unlikeness -= wanted.contains(stem) ? 1 : 0;
    ranked.emplace(unlikeness, turns[name.substr(0, name.find('/'))]++, name);
  }
  std::vector<std::string> ordered(ranked.size());
  std::ranges::transform(ranked, ordered.begin(), [](const auto& entry) { return std::get<2>(entry); });
  return ordered;
}

std::optional<Specimen> passingSpecimen(const std::filesystem::path& file) try {
  scene::Script script = scene::loadScript(file);
  if (script.frameCount == 0 || script.description.starts_with("[open: ")) return std::nullopt;
  Specimen specimen(std::move(script), std::nullopt);
  if (specimen.falseAlarms() > 0) return std::nullopt;
  return specimen;
} catch (const backends::Unsupported&) {
  return std::nullopt;
}

}  // namespace

std::optional<std::string> SuiteSearch::sceneThatCatches(const Fault& fault) {
  for (const std::string& name : likeliestFirst(scenes_.names, fault)) {
    const std::optional<Specimen>& specimen = specimenOf(name);
    if (!specimen) continue;
    const std::vector<BitmapData> frames = specimen->render(fault.filter);
    if (specimen->rejects(frames) && specimen->resultOfConform(frames) == harness::Status::failed &&
        specimen->resultOfConform(specimen->faultless()) == harness::Status::passed) {
      return name;
    }
  }
  return std::nullopt;
}

const std::optional<Specimen>& SuiteSearch::specimenOf(const std::string& name) {
  if (!specimens_.contains(name)) specimens_.emplace(name, passingSpecimen(scenes_.folder / name));
  return specimens_.at(name);
}

}  // namespace s3dref::sharpness
