#include "cli/options/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "agal_vm/text/nearest_name.h"

namespace s3dref::cli {
namespace {

void addParameter(CLI::App& app, const Parameter& parameter) {
  const CLI::callback_t callback = [&parameter](const CLI::results_t& values) {
    try {
      for (const std::string& value : values) parameter.accept(value);
    } catch (const std::invalid_argument& error) {
      throw CLI::ValidationError(parameter.names, error.what());
    }
    return true;
  };
  if (parameter.valueName.empty()) {
    app.add_flag_callback(
        parameter.names, [callback] { callback({""}); }, parameter.help);
    return;
  }
  CLI::Option* option = app.add_option(parameter.names, callback, parameter.help);
  option->type_name(parameter.valueName)->required(parameter.required);
  if (!parameter.repeatable) return;
  option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (option->get_positional()) option->expected(1, -1)->allow_extra_args();
}

// CLI11 would take the next word for the value of `--output=$UNSET`.
void refuseEmptyValues(std::span<const Parameter> parameters, const std::vector<std::string>& words) {
  for (const Parameter& parameter : parameters) {
    const std::string name = parameter.longName();
    if (name.starts_with("--") && std::find(words.begin(), words.end(), name + "=") != words.end())
      throw std::invalid_argument(name + ": nothing follows the =");
  }
}

std::string describeExtra(const CLI::App& app) {
  const std::vector<std::string> extras = app.remaining();  // with the "--" that ends the options
  const std::string& word = extras[extras.size() > 1 && extras.front() == "--" ? 1 : 0];
  if (!word.starts_with("--")) return "unexpected argument '" + word + "'";
  std::vector<std::string> names;
  for (const CLI::Option* option : app.get_options()) names.push_back(option->get_name());
  const std::vector<std::string_view> known(names.begin(), names.end());
  return "unknown option '" + word + "'" + didYouMean(word.substr(0, word.find('=')), known);
}

}  // namespace

bool parseCommandLine(const std::string& name, const std::string& summary,
                      std::span<const Parameter> parameters, std::vector<std::string> words) {
  refuseEmptyValues(parameters, words);
  CLI::App app(summary, name);
  app.allow_windows_style_options(false);  // a path may start with a slash there too
  app.get_formatter()->column_width(34);
  for (const Parameter& parameter : parameters) addParameter(app, parameter);
  std::reverse(words.begin(), words.end());  // CLI11 takes them from the back
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    std::fputs(app.help().c_str(), stdout);
    return false;
  } catch (const CLI::ExtrasError&) {
    throw std::invalid_argument(describeExtra(app));
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + " (see '" + name + " --help')");
  }
  return true;
}

}  // namespace s3dref::cli
