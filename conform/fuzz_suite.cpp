#include "conform/fuzz_suite.h"

#include <fmt/format.h>

#include "base/os/files.h"
#include "conform/judge_options.h"
#include "conform/random/random_scene.h"
#include "conform/reduce/reduce.h"
#include "s3dref/enum_names.h"
#include "scene/format/script_writer.h"

namespace s3dref::conform {
namespace {

constexpr std::string_view kSeedPrefix = "seed-";

std::uint64_t seedOf(const std::string& name) { return std::stoull(name.substr(kSeedPrefix.size())); }

harness::CaseResult judgeSeed(const FuzzOptions& options, Profile profile, const SceneJudge& judge,
                              const harness::Case& subject) {
  const std::uint64_t seed = seedOf(subject.name);
  const std::string text = randomScene(seed, {.hazards = false, .highestProfile = profile});
  const std::filesystem::path file = options.folder / fmt::format("{}{}.json", kSeedPrefix, seed);
  const scene::Script script = scene::parseScript(text, file.string());
  harness::CaseResult result = judge(script, subject);
  result.judged = result.status != harness::Status::unsupported;
  if (harness::isFailure(result.status) || options.savesAll) {
    writeFile(file, text);
    result.messages.push_back("saved as " + file.string());
  }
  if (!harness::isFailure(result.status) || !options.reduces) return result;

  Examiner examiner = judge.examiner;
  examiner.bounds.threads = subject.threads;
  if (const std::optional<Reduction> reduction = reduce(examiner, script)) {
    const std::filesystem::path small = options.folder / fmt::format("{}{}-reduced.json", kSeedPrefix, seed);
    scene::saveScript(reduction->script, scene::SceneStyle::readable, small);
    result.messages.push_back(
        fmt::format("reduced to {} calls in {}", reduction->script.calls.size(), small.string()));
  }
  return result;
}

}  // namespace

harness::Suite fuzzSuite(const FuzzOptions& options, const std::optional<SceneJudge>& judge) {
  const std::uint64_t lastSeed = options.firstSeed + options.count - 1;
  harness::Suite suite{"fuzz", fmt::format("seeds {} to {}", options.firstSeed, lastSeed), {}, {}, nullptr,
                       nullptr};
  // Padded, so that the names sort as the numbers do.
  const std::size_t digits = std::to_string(lastSeed).size();
  for (std::uint64_t seed = options.firstSeed; seed <= lastSeed; ++seed)
    suite.names.push_back(fmt::format("{}{:0{}}", kSeedPrefix, seed, digits));
  if (!judge) return suite;

  const backends::BackendFacts facts = judge->examiner.backend.facts();
  const Profile profile = options.profile.value_or(facts.highestProfile.value_or(Profile::enhanced));
  suite.backend = describe(facts);
  suite.madeFrom["options"] =
      fmt::format("{} --profile {}", decidingOptions(*judge, options.optionWords), s3dref::nameOf(profile));
  suite.judge = [options, profile, judge = *judge](const harness::Case& subject) {
    return judgeSeed(options, profile, judge, subject);
  };
  suite.reproduce = [given = options.optionWords](const std::string& name) {
    std::vector<std::string> words = {"fuzz", "--seed", std::to_string(seedOf(name)), "--count", "1"};
    words.insert(words.end(), given.begin(), given.end());
    return words;
  };
  return suite;
}

}  // namespace s3dref::conform
