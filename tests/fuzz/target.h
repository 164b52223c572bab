#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref::fuzz {

using Seeds = std::vector<std::string>;

enum class Form : std::uint8_t { binary, text };

struct Target {
  // Returns whether the input was accepted. It catches only the errors that its parser documents, so any
  // exception that leaves it is a finding.
  bool (*run)(std::string_view input);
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

// Adds the files of at most `mostBytes` in and below `folder`, if it exists. An empty `extension` means any.
void addFiles(Seeds& seeds, const std::filesystem::path& folder, std::string_view extension,
              std::size_t mostBytes);

// Throws if a property that should hold for every input does not.
void require(bool holds, const std::string& property);

}  // namespace s3dref::fuzz
