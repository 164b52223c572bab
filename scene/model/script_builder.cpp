#include "scene/model/script_builder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "s3dref/agal.h"
#include "scene/model/script_edit.h"

namespace s3dref::scene {

ScriptBuilder::ScriptBuilder(std::string description, Profile profile, TestOrder order) {
  script_.description = std::move(description);
  script_.order = order;
  script_.viewports = {{profile}};
}

ScriptBuilder::ScriptBuilder(const Script& start, const Call& replaced)
    : script_(firstCalls(start, replaced.index)),
      viewport_(replaced.viewport),
      later_(start.calls.data() + replaced.index + 1, start.calls.data() + start.calls.size()) {}

calls::Ref<Program3D> ScriptBuilder::createProgram(const std::vector<std::string>& vertex,
                                                   const std::vector<std::string>& fragment, int version) {
  const auto program = create(calls::CreateProgram{});
  uploadProgram(program, vertex, fragment, version);
  return program;
}

void ScriptBuilder::uploadProgram(calls::Ref<Program3D> program, const std::vector<std::string>& vertex,
                                  const std::vector<std::string>& fragment, int version) {
  const auto assembled = [&](ProgramType type, const std::vector<std::string>& lines) {
    return assembleAgal(type, fmt::to_string(fmt::join(lines, "\n")),
                        {.version = version, .ignoreLimits = true})
        .bytecode;
  };
  const std::vector<std::uint8_t> vertexCode = assembled(ProgramType::vertex, vertex);
  const std::vector<std::uint8_t> fragmentCode = assembled(ProgramType::fragment, fragment);
  add(program, calls::UploadProgram{vertexCode, fragmentCode});
}

void ScriptBuilder::redraw(const Call& draw, std::span<const std::uint32_t> indices) {
  const auto count = static_cast<int>(indices.size());
  const auto buffer = create(calls::CreateIndexBuffer{count}, "indices");
  add(buffer, calls::UploadIndices{indices, 0, count});
  if (const auto* instanced = draw.find<calls::DrawTrianglesInstanced>())
    return repeat(draw, calls::DrawTrianglesInstanced{buffer, instanced->numInstances});
  repeat(draw, calls::DrawTriangles{buffer});
}

Script ScriptBuilder::build() && {
  script_.calls.insert(script_.calls.end(), later_.begin(), later_.end());
  renumber(script_);
  return std::move(script_);
}

void ScriptBuilder::append(calls::Any arguments, int receiver) {
  const Call call{.arguments = arguments, .viewport = viewport_, .resource = receiver};
  if (!call.method().isOf(receiver >= 0 ? std::optional(script_.resources.at(receiver).kind) : std::nullopt))
    throw std::logic_error(fmt::format("{} has the wrong receiver", call.method().name));
  script_.calls.push_back(call);
}

int ScriptBuilder::appendCreation(calls::Any arguments, std::string id) {
  append(arguments, -1);
  const ResourceKind kind = script_.calls.back().method().made.value();
  const auto resource = static_cast<int>(script_.resources.size());
  script_.resources.push_back(
      {id.empty() ? fmt::format("{}{}", nameOf(kind), resource + 1) : std::move(id), kind, viewport_});
  return script_.calls.back().resource = resource;
}

}  // namespace s3dref::scene
