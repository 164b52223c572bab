#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "rasterizer/texels.h"
#include "s3dref/block_family.h"

// Adobe Texture Format, as uploadCompressedTextureFromByteArray reads it.
namespace s3dref::stage3d::atf {

using Bytes = std::span<const std::uint8_t>;

// Stage3D's error numbers. The first is a RangeError, the others are ArgumentErrors.
inline constexpr int kBadInputSize = 3669;
inline constexpr int kFormatMismatch = 3675;
inline constexpr int kDecodingFailed = 3677;
inline constexpr int kSizeMismatch = 3679;

// what() is the cause in our own words; Flash gives only the number and its fixed text.
struct Failure : std::runtime_error {
  Failure(int errorNumber, const std::string& cause) : runtime_error(cause), number(errorNumber) {}

  int number;
};

// The texture formats that an ATF file can fill, and `other` for the rest.
enum class Storage : std::uint8_t { bgra, compressed, compressedAlpha, other };

std::string_view nameOf(Storage storage);

// The texture that a file is uploaded to.
struct Target {
  Storage storage = Storage::bgra;
  int width = 0;
  int height = 0;
  bool cube = false;
};

struct Level {
  int side = 0;  // Stage3D's numbering: +X, -X, +Y, -Y, +Z, -Z
  int level = 0;
  raster::Texels texels;  // bgra8; those of blocks are still packed, and unpacking them cannot fail
};

// The checks on the signature and length, which throw at once even in an asynchronous upload.
void checkEnvelope(Bytes file);

// Every level that the file holds for the family. Throws the Failure that Flash would meet first.
std::vector<Level> decode(Bytes file, const Target& target, BlockFamily family);

// One level of one face, whatever the texture. Throws std::out_of_range if the file lacks it.
raster::Texels decodeLevel(Bytes file, BlockFamily family, int side, int level);

// What bgra8 texels read back as after an upload into a compressed texture: as DXT5 for
// compressedAlpha, otherwise as opaque DXT1.
raster::Texels throughDxt(const raster::Texels& texels, Storage storage);

}  // namespace s3dref::stage3d::atf
