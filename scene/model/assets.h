#pragma once

#include <cstdint>
#include <cstring>
#include <deque>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "s3dref/enum_names.h"
#include "stage3d/calls/calls.h"
#include "stage3d/host.h"

namespace s3dref::scene {

// What calls point into. Copies of a script share it, and adding to it leaves those calls valid.
class Assets {
 public:
  // For arguments whose data is here already.
  template <class Kind>
  const Kind* hold(const Kind& arguments) {
    return keep(std::span(&arguments, 1)).data();
  }

  // With the data that they point to.
  template <class Kind>
  const Kind* copy(Kind arguments) {
    calls::forEachArgument(arguments, [&]<class Argument>(Argument& argument) {
      if constexpr (requires { argument->data(); }) {
        if (argument) *argument = keep(*argument);
      } else if constexpr (std::same_as<Argument, calls::Bitmap>) {
        if (argument != nullptr) argument = keep(*argument);
      }
    });
    return hold(arguments);
  }

  template <class Element>
  std::span<const Element> keep(std::span<const Element> elements) {
    if (elements.empty()) return {};
    byteCount += elements.size_bytes();
    void* place = arena_.allocate(elements.size_bytes(), alignof(Element));
    return {static_cast<const Element*>(std::memcpy(place, elements.data(), elements.size_bytes())),
            elements.size()};
  }

  const BitmapData* keep(const BitmapData& bitmap) {
    byteCount += 4 * bitmap.pixels.size();
    return &bitmaps.emplace_back(bitmap);
  }

  template <class Enum>
  calls::Name<Enum> nameFrom(std::string_view text) {
    if (const std::optional<Enum> known = enumFromName<Enum>(text)) return *known;
    byteCount += sizeof(std::string) + text.size();
    calls::Name<Enum> name;
    name.unknown = &unknownNames_.emplace_back(text);
    return name;
  }

  std::deque<std::vector<std::uint8_t>> byteArrays;
  std::deque<BitmapData> bitmaps;
  std::optional<stage3d::PackedBitmaps> packedBitmaps;  // only of a script that was loaded to be drawn once
  std::uint64_t byteCount = 0;

 private:
  std::pmr::monotonic_buffer_resource arena_;
  std::deque<std::string> unknownNames_;
};

}  // namespace s3dref::scene
