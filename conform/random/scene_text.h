#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace s3dref::conform {

// One argument of a call, as JSON. Its strings are names, which need no escapes.
class Argument {
 public:
  Argument(std::nullptr_t) : json_("null") {}
  Argument(bool value) : json_(value ? "true" : "false") {}
  Argument(std::integral auto value) : json_(std::to_string(value)) {}
  Argument(float value);
  Argument(std::string_view name);
  Argument(const char* name) : Argument(std::string_view(name)) {}
  Argument(const std::vector<float>& vector);

  static Argument ref(std::string_view id);
  static Argument rect(float x, float y, float width, float height);
  static Argument agal(const std::vector<std::string>& lines, std::string_view type, int version);
  static Argument bytes(std::span<const std::uint8_t> data);
  template <class Word>
  static Argument words(const std::vector<Word>& data) {
    return bytes({reinterpret_cast<const std::uint8_t*>(data.data()), data.size() * sizeof(Word)});
  }

  const std::string& json() const { return json_; }

 private:
  Argument() = default;
  static Argument fromJson(std::string json);

  std::string json_;
};

// Builds the text of a scene file, a call to a line. Arguments go in braces, which C++ evaluates from left
// to right, so they may draw random numbers.
class SceneText {
 public:
  using Arguments = std::initializer_list<Argument>;

  SceneText(std::string_view description, std::string_view profile, std::string_view order);

  void set(std::string_view property, const Argument& value);
  void call(std::string_view method, Arguments arguments = {});
  void callOn(std::string_view id, std::string_view method, Arguments arguments = {});
  // Calls create<kind>, and returns the new resource's id.
  std::string create(std::string_view kind, Arguments arguments = {});

  std::string text() const;

 private:
  void add(std::string_view keys, Arguments arguments);

  std::string header_;
  std::vector<std::string> calls_;
  int resourceCount_ = 0;
};

}  // namespace s3dref::conform
