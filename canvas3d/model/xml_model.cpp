#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <pugixml.hpp>
#include <vector>

#include "base/json/json.h"
#include "canvas3d/model/mesh.h"
#include "canvas3d/model/model_file.h"

namespace s3dref::canvas3d {
namespace {

using XmlNames = std::vector<std::string_view>;

// The values of the attributes in `names`, of which the first three are required and the others default to 0.
XmlNames attributeValues(const pugi::xml_node& element, const XmlNames& names) {
  for (const pugi::xml_attribute& attribute : element.attributes()) {
    if (std::find(names.begin(), names.end(), attribute.name()) == names.end()) {
      throw std::invalid_argument(unknownName("attribute", attribute.name(), names));
    }
    if (element.attribute(attribute.name()) != attribute) {
      throw std::invalid_argument(fmt::format("the attribute '{}' is given twice", attribute.name()));
    }
  }
  XmlNames values;
  for (const std::string_view name : names) {
    const pugi::xml_attribute attribute = element.attribute(std::string(name).c_str());
    if (!attribute && values.size() < 3) {
      throw std::invalid_argument(fmt::format("<{}> needs the attribute '{}'", element.name(), name));
    }
    values.emplace_back(attribute.as_string("0"));
  }
  return values;
}

void addElement(ModelFile& model, const pugi::xml_node& element) {
  const std::string_view name = element.name();
  if (element.type() != pugi::node_element) throw std::invalid_argument("text has no place in a model");
  if (name == "vertex") {
    const XmlNames words = attributeValues(element, {"x", "y", "z", "s", "t"});
    std::array<double, 5> values{};
    std::transform(words.begin(), words.end(), values.begin(), parseCoordinate);
    model.vertices.push_back(
        {{values[0], values[1], values[2]}, static_cast<float>(values[3]), static_cast<float>(values[4])});
  } else if (name == "triangle") {
    const XmlNames words = attributeValues(element, {"a", "b", "c"});
    Model3D::Triangle corners{};
    std::transform(words.begin(), words.end(), corners.begin(), parseIndex);
    requireVertices(corners, model.vertices.size());
    model.triangles.push_back({corners});
  } else {
    throw std::invalid_argument(unknownName("element", name, XmlNames{"vertex", "triangle"}));
  }
  if (element.first_child()) throw std::invalid_argument(fmt::format("<{}> must be empty", name));
}

}  // namespace

ModelFile parseXmlModel(std::string_view text) {
  const auto errorAt = [&](std::size_t offset, const std::string& cause) {
    return ModelError(placeOf(text, std::min(offset, text.size())).line, cause);
  };
  pugi::xml_document document;
  constexpr unsigned kOptions = pugi::parse_default | pugi::parse_wnorm_attribute | pugi::parse_trim_pcdata;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), kOptions, pugi::encoding_utf8);
  if (!parsed) throw errorAt(parsed.offset, fmt::format("this is not XML: {}", parsed.description()));

  const pugi::xml_node root = document.document_element();
  if (std::string_view(root.name()) != "model") throw errorAt(root.offset_debug(), "expected <model>");
  if (root.next_sibling()) throw errorAt(root.next_sibling().offset_debug(), "nothing may follow </model>");
  ModelFile model;
  for (const pugi::xml_node& element : root.children()) {
    try {
      addElement(model, element);
    } catch (const std::logic_error& error) {
      throw errorAt(element.offset_debug(), error.what());
    }
  }
  return model;
}

}  // namespace s3dref::canvas3d
