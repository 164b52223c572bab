#pragma once

#include <filesystem>
#include <string>

#include "s3dref/check.h"

// What the checks of s3dref/check.h share.
namespace s3dref::oracle {

// Throws std::invalid_argument if the pixels do not fit the size.
void requireCheckable(const BitmapData& image);

// Writes STEM.ROLE.png unless the image is empty. Gives the file's path, and names it in the message.
std::string keepPicture(CheckResult& result, const std::filesystem::path& stem, const char* role,
                        const BitmapData& image);

}  // namespace s3dref::oracle
