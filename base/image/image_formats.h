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

StoredImage decodeStoredPng(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                            Limits limits);
StoredImage decodeStoredJpeg(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                             Limits limits);
StoredImage decodeStoredWebp(std::span<const std::uint8_t> bytes, const std::filesystem::path& name,
                             Limits limits);

inline std::uint64_t maxImagePixels(Limits limits) {
  return limits.raised(kMaxImagePixels, 4 * kMaxImagePixels);
}
void checkImageSize(std::uint32_t width, std::uint32_t height, const std::filesystem::path& name,
                    Limits limits);

inline constexpr const char* kSeveralPictures =
    "it holds an animation or several pictures, and only one still picture can be read";

inline std::string_view asCharacters(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace s3dref
