#pragma once

#include <string>
#include <vector>

#include "scene/model/script.h"

namespace s3dref::scene {

// Makes a script, or puts calls into one. It copies the data of the arguments that it is given.
class ScriptBuilder {
 public:
  ScriptBuilder(std::string description, Profile profile, TestOrder order);
  // The calls go to the end.
  ScriptBuilder(Script start, int viewport) : script_(std::move(start)), viewport_(viewport) {}
  // The calls take the place of this one, and its context.
  ScriptBuilder(const Script& start, const Call& replaced);

  template <class Kind>
  void add(const Kind& arguments) {
    append(script_.assets->copy(arguments), -1);
  }
  template <class Kind>
  void add(calls::Ref<Resource> receiver, const Kind& arguments) {
    append(script_.assets->copy(arguments), receiver.index);
  }
  // With no id, it is named after its kind.
  template <class Kind>
  calls::Ref<typename Kind::Subject> create(const Kind& arguments, const std::string& id = "") {
    return calls::Ref<typename Kind::Subject>(appendCreation(script_.assets->copy(arguments), id));
  }
  // Creates and uploads it. Throws AgalSyntaxError.
  calls::Ref<Program3D> createProgram(const std::vector<std::string>& vertex,
                                      const std::vector<std::string>& fragment, int version = 1);
  void uploadProgram(calls::Ref<Program3D> program, const std::vector<std::string>& vertex,
                     const std::vector<std::string>& fragment, int version);
  // One of the script's own, as it is, or with the arguments changed.
  void repeat(const Call& call) { script_.calls.push_back(call); }
  template <class Kind>
  void repeat(const Call& call, const Kind& arguments) {
    script_.calls.emplace_back(call).arguments = script_.assets->copy(arguments);
  }
  // That draw, of other indices.
  void redraw(const Call& draw, std::span<const std::uint32_t> indices);

  const Script& soFar() const { return script_; }
  Script build() &&;

 private:
  void append(calls::Any arguments, int receiver);
  int appendCreation(calls::Any arguments, std::string id);

  Script script_;
  int viewport_ = 0;
  std::vector<Call> later_;
};

// A script with other arguments for one call.
template <class Kind>
Script withArguments(const Script& script, const Call& call, const Kind& arguments) {
  ScriptBuilder builder(script, call);
  builder.repeat(call, arguments);
  return std::move(builder).build();
}

}  // namespace s3dref::scene
