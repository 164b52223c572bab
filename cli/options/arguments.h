#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/os/output_name.h"

namespace s3dref::cli {

// One thing that a command accepts: "-o,--output" names an option, "SCENE" a positional argument.
struct Parameter {
  std::string names;
  std::string valueName;  // shown in the help; empty for a flag, which takes no value
  std::string help;
  std::function<void(const std::string&)> accept;  // may throw std::invalid_argument with the cause
  bool required = false;
  bool repeatable = false;

  std::string longName() const { return names.substr(names.rfind(',') + 1); }
};

// What a command accepts. It stands between the commands and CLI11, which is slow to compile.
// Each result is valid until the next parameter is declared.
class Arguments {
 public:
  Parameter& add(std::string names, std::string valueName, std::string help,
                 std::function<void(const std::string&)> accept);

  // A required positional argument.
  Parameter& positional(std::string name, std::filesystem::path& value, std::string help);
  Parameter& flag(std::string names, bool& value, std::string help);
  Parameter& path(std::string names, std::filesystem::path& value, std::string help);
  // A path that may be written. No two of a command's may name the same file, and its extension must suit
  // the format. That is left open for a folder, or where the other arguments decide.
  Parameter& output(std::string names, std::filesystem::path& value, std::optional<OutputFormat> format,
                    std::string help);
  Parameter& text(std::string names, std::string& value, std::string help);
  Parameter& integer(std::string names, int& value, std::string help, int least = 0,
                     int most = std::numeric_limits<int>::max());
  Parameter& real(std::string names, double& value, std::string help, double least, double most);
  // `accept` gets the position of the given word in `words`.
  Parameter& choice(std::string names, std::vector<std::string> words, std::string help,
                    std::function<void(std::size_t)> accept);

  const std::vector<Parameter>& parameters() const { return parameters_; }

 private:
  using OptionsByFile = std::map<std::filesystem::path, std::string>;

  std::vector<Parameter> parameters_;
  std::shared_ptr<OptionsByFile> outputs_ = std::make_shared<OptionsByFile>();  // shared with the parameters
};

// Lets `declare` add options, and keeps those that are then given in `words`, for a command that repeats
// them.
void declareRemembered(Arguments& arguments, std::vector<std::string>& words,
                       const std::function<void(Arguments&)>& declare);

// --threads
void declareThreads(Arguments& arguments, int& threads);

// The parts between its commas, without the spaces that lead them.
std::vector<std::string> splitAtCommas(const std::string& text);

// These throw std::invalid_argument unless all of `text` is a number from `least` to `most`.
std::int64_t parseInteger(const std::string& text, std::int64_t least, std::int64_t most);
double parseReal(const std::string& text, double least, double most);

}  // namespace s3dref::cli
