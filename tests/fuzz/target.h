#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref::fuzz {

// A few words on what came of an input; nothing if it was refused.
using Outcome = std::optional<std::string>;

struct Seed {
  std::string input;
  std::string gives;  // a regular expression for the whole of its outcome
};
using Seeds = std::vector<Seed>;

enum class Form : std::uint8_t { binary, text };

struct Target {
  // It catches only the errors that its parser documents, so any exception that leaves it is a finding.
  Outcome (*run)(std::string_view input);
  Seeds (*seeds)();  // read from the project's root
  Form form;
};

std::map<std::string, Target>& targets();

// Each NAME_target.cpp ends with one of these.
struct Registration {
  Registration(const char* name, Target target) { targets()[name] = target; }
};

inline std::span<const std::uint8_t> bytesOf(std::string_view input) {
  return {reinterpret_cast<const std::uint8_t*>(input.data()), input.size()};
}

// The files of at most `mostBytes` in and below `folder`, if it exists. An empty `extension` means any.
std::vector<std::string> filesIn(const std::filesystem::path& folder, std::string_view extension,
                                 std::size_t mostBytes);

inline int occurrences(std::string_view text, std::string_view part) {
  int count = 0;
  for (std::size_t at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++count;
  return count;
}

// Throws if a property that should hold for every input does not.
void require(bool holds, const std::string& property);

}  // namespace s3dref::fuzz
