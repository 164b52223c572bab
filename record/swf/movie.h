#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "base/limits.h"
#include "record/swf/bytes.h"

// The SWF container: a header and a list of tags, whose contents it leaves alone.
namespace s3dref::swf {

inline constexpr std::size_t kMaxMovieBytes = std::size_t{1} << 29;  // once decompressed
inline constexpr std::size_t kMaxTags = std::size_t{1} << 21;
inline constexpr int kTwipsPerPixel = 20;

// Those that s3dref looks at; a tag may have any other.
enum class TagCode : std::uint16_t {
  end = 0,
  showFrame = 1,
  setBackgroundColor = 9,
  fileAttributes = 69,
  doAbcBare = 72,  // without the flags and the name
  doAbc = 82,
  defineBinaryData = 87,
};

struct Tag {
  TagCode code = TagCode::end;
  Bytes body = {};

  bool operator==(const Tag&) const = default;
};

// In twips.
struct StageBounds {
  std::int32_t left = 0;
  std::int32_t right = 0;
  std::int32_t top = 0;
  std::int32_t bottom = 0;

  bool operator==(const StageBounds&) const = default;
};

struct Movie {
  std::uint8_t version = 0;
  StageBounds bounds;
  double frameRate = 0;  // stored in steps of 1/256
  std::uint16_t frameCount = 0;
  std::vector<Tag> tags;  // without the End tag

  int width() const;  // in pixels
  int height() const;
  void resize(int width, int height);

  bool operator==(const Movie&) const = default;
};

enum class Compression : std::uint8_t { none, zlib };

// Whether the bytes start as a movie does.
bool hasMovieSignature(ByteView file);
// Reads uncompressed, zlib and LZMA movies. Throws FormatError, also past a limit.
Movie parseMovie(ByteView file, Limits limits = {}, std::size_t usualBytes = kMaxMovieBytes);
// Throws scene::FileError.
Movie loadMovie(const std::filesystem::path& file, Limits limits = {});
// Throws FormatError if the movie passes kMaxMovieBytes.
Bytes encodeMovie(const Movie& movie, Compression compression = Compression::zlib, Limits limits = {});

}  // namespace s3dref::swf
