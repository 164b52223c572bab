#pragma once

#include <filesystem>

#include "s3dref/bitmap_data.h"

// Both throw std::runtime_error, with the file's name and the cause.
namespace s3dref {

// Premultiplied, as a scene's {"image": ...} is.
BitmapData loadPng(const std::filesystem::path& file);

// The pixels go into the file as they are, and the file is replaced in one step.
void savePng(const std::filesystem::path& file, const BitmapData& image);

}  // namespace s3dref
