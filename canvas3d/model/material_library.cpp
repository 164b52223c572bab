#include "canvas3d/model/material_library.h"

#include <fmt/format.h>

#include <map>
#include <sstream>
#include <stdexcept>
#include <string>

#include "canvas3d/model/model_file.h"
#include "canvas3d/model/statements.h"

// tinyobjloader passes over what it does not expect in silence, so it is given each statement in full form.
namespace s3dref::canvas3d {
namespace {

bool isPlainNumber(std::string_view word) {
  return word.find_first_not_of("+-.0123456789eE") == std::string_view::npos;
}

// One number stands for all three.
std::string fullColour(const std::vector<std::string_view>& words) {
  if (words.size() != 1 && words.size() < 3)
    throw std::invalid_argument(
        fmt::format("expected red, green and blue, but found {} values", words.size()));
  const auto part = [&](std::size_t i) { return parseCoordinate(words[i % words.size()]); };
  return fmt::format("{} {} {}", part(0), part(1), part(2));
}

// It would take the file's name for a number that -o, -s or -t leaves out.
std::string fullMap(std::string_view rest) {
  const std::vector<std::string_view> words = wordsOf(rest);
  std::string full;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view option = words[i];
    if (option != "-o" && option != "-s" && option != "-t") continue;
    int missing = 3;
    for (; missing > 0 && i + 2 < words.size() && isPlainNumber(words[i + 1]); --missing)
      parseCoordinate(words[++i]);
    const std::size_t end = words[i].data() + words[i].size() - rest.data();
    full += rest.substr(copied, end - copied);
    copied = end;
    while (missing-- > 0) full += option == "-s" ? " 1" : " 0";
  }
  return full += rest.substr(copied);
}

std::string fullForm(const Statement& statement) {
  const auto& [line, keyword, rest, words] = statement;
  if (keyword == "newmtl") return fmt::format("newmtl {}\nKd 0.8 0.8 0.8", rest);  // Blender's default
  if (keyword == "kd" || keyword == "ke") return fmt::format("K{} {}", keyword[1], fullColour(words));
  if (keyword == "map_kd" || keyword == "map_ke") return fmt::format("map_K{} {}", keyword[5], fullMap(rest));
  if (keyword == "map_d") return "map_d " + fullMap(rest);
  if (keyword != "d" && keyword != "tr") return "";
  return fmt::format("{} {}", keyword == "d" ? "d" : "Tr",
                     parseCoordinate(words.empty() ? "" : words.back()));
}

}  // namespace

std::vector<tinyobj::material_t> parseMaterialLibrary(std::string_view text) {
  std::stringstream full;
  forEachStatement(text, [&](const Statement& statement) { full << fullForm(statement) << '\n'; });
  std::map<std::string, int> places;
  std::vector<tinyobj::material_t> materials;
  tinyobj::LoadMtl(&places, &materials, &full, nullptr, nullptr);
  return materials;
}

}  // namespace s3dref::canvas3d
