#include "record/swf/movie.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <memory>
#include <new>

#include "base/limits.h"
#include "base/os/files.h"
#include "stage3d/atf/lzma.h"

namespace s3dref::swf {
namespace {

constexpr std::size_t kSignatureBytes = 8;  // with the version and the length, which are never compressed
constexpr unsigned kLongTag = 0x3F;         // in place of a length, which then follows in 32 bits
constexpr std::size_t kMostUnstatedBytes = 65536;
constexpr int kBoundsWidthBits = 5;

void checkMovieSize(std::size_t size, Limits limits, std::size_t usualBytes) {
  const std::size_t limit = limits.raised(usualBytes, std::numeric_limits<std::int32_t>::max());
  if (size <= limit) return;
  throw FormatError(
      fmt::format("the movie has {} bytes once decompressed, past {}", size, describeLimit(limit, "bytes")));
}

Bytes inflateBody(ByteView stream, std::size_t size) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!decompressor) throw std::bad_alloc();
  constexpr std::size_t kBestDeflateRatio = 1032;
  constexpr std::size_t kZlibHeaderBytes = 2;
  // Players mind neither a length that is off nor the checksum, so this reads the bare stream.
  stream = stream.subspan(std::min(stream.size(), kZlibHeaderBytes));
  Bytes body(std::min(size + kMostUnstatedBytes, kBestDeflateRatio * stream.size()));
  std::size_t actual = 0;
  const libdeflate_result result = libdeflate_deflate_decompress(
      decompressor.get(), stream.data(), stream.size(), body.data(), body.size(), &actual);
  if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
    throw FormatError("the zlib data is far longer than the header says");
  if (result != LIBDEFLATE_SUCCESS) throw FormatError("the zlib data is damaged or cut short");
  body.resize(actual);
  return body;
}

Bytes readBody(char compression, ByteReader& header, std::size_t size) {
  if (compression == 'C') return inflateBody(header.rest(), size);
  if (compression == 'F') {
    const ByteView body = header.rest();
    return {body.begin(),
            body.begin() + static_cast<std::ptrdiff_t>(std::min(size + kMostUnstatedBytes, body.size()))};
  }
  header.u32();  // the compressed length
  std::optional<Bytes> body = stage3d::atf::decodeLzma(header.rest(), size, true);
  if (!body) throw FormatError("the LZMA data is damaged or cut short");
  return std::move(*body);
}

// Four signed fields of equal width, highest bit first, after five bits that give the width.
StageBounds readBounds(ByteReader& reader) {
  unsigned byte = 0;
  int bitsLeft = 0;
  const auto readBits = [&](int count) {
    std::int64_t value = 0;
    for (int i = 0; i < count; ++i) {
      if (bitsLeft == 0) {
        byte = reader.u8();
        bitsLeft = 8;
      }
      value = value << 1 | (byte >> --bitsLeft & 1);
    }
    return value;
  };
  const auto width = static_cast<int>(readBits(kBoundsWidthBits));
  const auto readField = [&] {
    const std::int64_t range = std::int64_t{1} << width;
    const std::int64_t value = readBits(width);
    return static_cast<std::int32_t>(2 * value >= range ? value - range : value);
  };
  return {readField(), readField(), readField(), readField()};
}

void appendBounds(Bytes& out, const StageBounds& bounds) {
  const std::array fields{bounds.left, bounds.right, bounds.top, bounds.bottom};
  std::uint32_t magnitudes = 0;
  for (const std::int32_t field : fields)
    magnitudes |= static_cast<std::uint32_t>(field < 0 ? ~field : field);
  const int width = static_cast<int>(std::bit_width(magnitudes)) + 1;

  int bitsLeft = 0;
  const auto appendBits = [&](std::uint32_t value, int count) {
    while (count-- > 0) {
      if (bitsLeft == 0) {
        out.push_back(0);
        bitsLeft = 8;
      }
      out.back() |= (value >> count & 1) << --bitsLeft;
    }
  };
  appendBits(width, kBoundsWidthBits);
  for (const std::int32_t field : fields) appendBits(field, width);
}

// Players do without the End tag, and ignore what follows it. They also stop at a tag that overruns the
// movie, which is an error here only if the file was cut short.
std::vector<Tag> readTags(ByteReader& reader, bool isWhole, Limits limits) {
  std::vector<Tag> tags;
  const auto overruns = [&](std::size_t count) { return isWhole && count > reader.left(); };
  while (!reader.atEnd() && !overruns(2)) {
    const unsigned codeAndLength = reader.u16();
    const auto code = static_cast<TagCode>(codeAndLength >> 6);
    if (code == TagCode::end) break;
    if (tags.size() == limits.raised(kMaxTags))
      reader.fail("it goes past " + describeLimit(tags.size(), "tags"));
    const unsigned shortLength = codeAndLength & kLongTag;
    if (shortLength == kLongTag && overruns(4)) break;
    const std::size_t length = shortLength == kLongTag ? reader.u32() : shortLength;
    if (overruns(length)) break;
    const ByteView body = reader.take(length);
    tags.push_back({code, {body.begin(), body.end()}});
  }
  return tags;
}

// Flash Player wants the long form for some small tags, such as bitmaps, and accepts it for all.
void appendTag(Bytes& out, const Tag& tag) {
  const unsigned code = static_cast<unsigned>(tag.code) << 6;
  if (tag.body.empty()) return appendU16(out, code);
  appendU16(out, code | kLongTag);
  appendU32(out, tag.body.size());
  appendBytes(out, tag.body);
}

Bytes deflateBody(ByteView body) {
  constexpr int kLevel = 6;
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Bytes stream(libdeflate_zlib_compress_bound(compressor.get(), body.size()));
  stream.resize(
      libdeflate_zlib_compress(compressor.get(), body.data(), body.size(), stream.data(), stream.size()));
  return stream;
}

}  // namespace

int Movie::width() const { return (bounds.right - bounds.left) / kTwipsPerPixel; }

int Movie::height() const { return (bounds.bottom - bounds.top) / kTwipsPerPixel; }

void Movie::resize(int width, int height) {
  bounds = {0, width * kTwipsPerPixel, 0, height * kTwipsPerPixel};
}

bool hasMovieSignature(ByteView file) {
  return file.size() >= 3 && (file[0] == 'F' || file[0] == 'C' || file[0] == 'Z') && file[1] == 'W' &&
         file[2] == 'S';
}

Movie parseMovie(ByteView file, Limits limits, std::size_t usualBytes) {
  if (!hasMovieSignature(file)) throw FormatError("not a SWF movie: it does not start with FWS, CWS or ZWS");
  ByteReader header(file, "the header");
  const char compression = header.text(3)[0];
  Movie movie;
  movie.version = header.u8();
  const std::size_t size = header.u32();
  if (size < kSignatureBytes) header.fail(fmt::format("a movie cannot have a length of {} bytes", size));
  checkMovieSize(size, limits, usualBytes);

  const Bytes body = readBody(compression, header, size - kSignatureBytes);
  ByteReader reader(body, "the movie's body");
  movie.bounds = readBounds(reader);
  movie.frameRate = reader.u16() / 256.0;
  movie.frameCount = reader.u16();
  movie.tags = readTags(reader, body.size() >= size - kSignatureBytes, limits);
  return movie;
}

Movie loadMovie(const std::filesystem::path& file, Limits limits) {
  try {
    return parseMovie(readFile(file, limits, kMaxMovieBytes), limits);
  } catch (const FormatError& error) {
    throw FileError(file, error.what());
  }
}

Bytes encodeMovie(const Movie& movie, Compression compression, Limits limits) {
  Bytes body;
  appendBounds(body, movie.bounds);
  appendU16(body, static_cast<std::uint16_t>(std::lround(256 * movie.frameRate)));
  appendU16(body, movie.frameCount);
  for (const Tag& tag : movie.tags) appendTag(body, tag);
  appendTag(body, {TagCode::end});
  checkMovieSize(kSignatureBytes + body.size(), limits, kMaxMovieBytes);

  Bytes file;
  appendText(file, compression == Compression::zlib ? "CWS" : "FWS");
  file.push_back(movie.version);
  appendU32(file, kSignatureBytes + body.size());
  if (compression == Compression::zlib) body = deflateBody(body);
  appendBytes(file, body);
  return file;
}

}  // namespace s3dref::swf
