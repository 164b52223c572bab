#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

#include "base/image/image_file.h"

// The readers behind image_file.h. Each throws FileError, in which `name` stands for the bytes.
namespace s3dref {

struct StoredImage {
  ExactImage first;
  std::vector<std::uint8_t> exif = {};
  bool hasMorePictures = false;
};

StoredImage decodeStoredPng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name);
StoredImage decodeStoredJpeg(std::span<const std::uint8_t> bytes, const std::filesystem::path& name);
StoredImage decodeStoredWebp(std::span<const std::uint8_t> bytes, const std::filesystem::path& name);

void checkImageSize(std::uint32_t width, std::uint32_t height, const std::filesystem::path& name);

inline constexpr const char* kSeveralPictures =
    "it holds an animation or several pictures, and only one still picture can be read";

inline std::string_view asCharacters(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace s3dref
