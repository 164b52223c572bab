#include "cli/options/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>
#include <stdexcept>

#include "agal_vm/text/from_chars.h"
#include "base/os/files.h"

namespace s3dref::cli {
namespace {

template <class Number>
Number parseNumber(const std::string& text, Number least, Number most, const char* kind) {
  Number value{};
  const char* end = text.data() + text.size();
  const auto result = fromChars(text.data(), end, value);
  if (result.ec == std::errc() && result.ptr == end && value >= least && value <= most) return value;
  throw std::invalid_argument(fmt::format("'{}' is not {} from {} to {}", text, kind, least, most));
}

}  // namespace

std::vector<std::string> splitAtCommas(const std::string& text) {
  std::vector<std::string> fields;
  std::istringstream rest(text + ",");
  for (std::string field; std::getline(rest >> std::ws, field, ',');) fields.push_back(field);
  return fields;
}

std::int64_t parseInteger(const std::string& text, std::int64_t least, std::int64_t most) {
  return parseNumber(text, least, most, "a whole number");
}

double parseReal(const std::string& text, double least, double most) {
  return parseNumber(text, least, most, "a number");
}

Parameter& Arguments::add(std::string names, std::string valueName, std::string help,
                          std::function<void(const std::string&)> accept) {
  parameters_.push_back({std::move(names), std::move(valueName), std::move(help), std::move(accept)});
  return parameters_.back();
}

Parameter& Arguments::positional(std::string name, std::filesystem::path& value, std::string help) {
  Parameter& parameter = path(std::move(name), value, std::move(help));
  parameter.required = true;
  return parameter;
}

Parameter& Arguments::flag(std::string names, bool& value, std::string help) {
  return add(std::move(names), "", std::move(help), [&value](const std::string&) { value = true; });
}

Parameter& Arguments::path(std::string names, std::filesystem::path& value, std::string help) {
  return add(std::move(names), "PATH", std::move(help), [&value](const std::string& given) {
    if (given.empty()) throw std::invalid_argument("the path is empty");
    value = given;
  });
}

Parameter& Arguments::output(std::string names, std::filesystem::path& value,
                             std::optional<OutputFormat> format, std::string help) {
  Parameter& parameter = path(std::move(names), value, std::move(help));
  parameter.accept = [&value, format, acceptPath = parameter.accept, option = parameter.longName(),
                      outputs = outputs_](const std::string& given) {
    acceptPath(given);
    if (format) requireNameFor(*format, value);
    if (isWrittenInPlace(value)) return;
    std::error_code error;  // writing will report it
    const std::filesystem::path file = weakly_canonical(absolute(value), error);
    if (error) return;
    const auto [earlier, isNew] = outputs->try_emplace(file, option);
    if (!isNew)
      throw std::invalid_argument(fmt::format("'{}' is also the file of {}", given, earlier->second));
  };
  return parameter;
}

Parameter& Arguments::text(std::string names, std::string& value, std::string help) {
  return add(std::move(names), "TEXT", std::move(help),
             [&value](const std::string& given) { value = given; });
}

Parameter& Arguments::integer(std::string names, int& value, std::string help, int least, int most) {
  return add(std::move(names), "N", std::move(help), [&value, least, most](const std::string& given) {
    value = static_cast<int>(parseInteger(given, least, most));
  });
}

Parameter& Arguments::real(std::string names, double& value, std::string help, double least, double most) {
  return add(std::move(names), "X", std::move(help),
             [&value, least, most](const std::string& given) { value = parseReal(given, least, most); });
}

Parameter& Arguments::choice(std::string names, std::vector<std::string> words, std::string help,
                             std::function<void(std::size_t)> accept) {
  std::string valueName = fmt::format("{}", fmt::join(words, "|"));
  return add(
      std::move(names), std::move(valueName), std::move(help),
      [words = std::move(words), accept = std::move(accept)](const std::string& given) {
        const auto found = std::find(words.begin(), words.end(), given);
        if (found == words.end()) {
          throw std::invalid_argument(fmt::format("'{}' is not one of {}", given, fmt::join(words, ", ")));
        }
        accept(static_cast<std::size_t>(found - words.begin()));
      });
}

void declareRemembered(Arguments& arguments, std::vector<std::string>& words,
                       const std::function<void(Arguments&)>& declare) {
  Arguments declared;
  declare(declared);
  for (const Parameter& parameter : declared.parameters()) {
    const auto accept = [&words, parameter](const std::string& given) {
      parameter.accept(given);
      words.push_back(parameter.longName());
      if (parameter.valueName.empty()) return;
      if (given.starts_with('-')) {
        words.back() += "=" + given;
      } else {
        words.push_back(given);
      }
    };
    Parameter& remembered = arguments.add(parameter.names, parameter.valueName, parameter.help, accept);
    remembered.required = parameter.required;
    remembered.repeatable = parameter.repeatable;
  }
}

void declareThreads(Arguments& arguments, int& threads) {
  arguments.integer("--threads", threads, "Default, or 0: one for each core", 0, 1024);
}

}  // namespace s3dref::cli
