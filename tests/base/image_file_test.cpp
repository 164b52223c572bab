#include "base/image/image_file.h"

#include <gmock/gmock.h>
#include <libdeflate.h>
#include <spng.h>

#include <cstdlib>
#include <functional>
#include <random>

#include "base/image/png_truecolour.h"
#include "base/image/premultiply.h"
#include "base/os/files.h"

namespace s3dref {
namespace {

using PngFile = std::vector<std::uint8_t>;

constexpr int kAfterPngHeader = 33;

// By libspng's encoder, from rows laid out as in a file.
PngFile makePng(
    spng_ihdr header, const PngFile& rows,
    const std::function<void(spng_ctx*)>& addChunks = [](spng_ctx*) {}) {
  spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder, &header);
  addChunks(encoder);
  EXPECT_EQ(spng_encode_image(encoder, rows.data(), rows.size(), SPNG_FMT_RAW, SPNG_ENCODE_FINALIZE), 0);
  std::size_t size = 0;
  int error = 0;
  auto* bytes = static_cast<std::uint8_t*>(spng_get_png_buffer(encoder, &size, &error));
  PngFile file(bytes, bytes + size);
  std::free(bytes);
  spng_ctx_free(encoder);
  return file;
}

spng_ihdr pngHeader(std::uint32_t width, std::uint32_t height, std::uint8_t depth, std::uint8_t kind,
                    std::uint8_t interlace = 0) {
  return {width, height, depth, kind, 0, 0, interlace};
}

TEST(ImageFile, GivesTheSamePixelsHoweverTheyAreStored) {
  const auto addPaletteAndGamma = [](spng_ctx* encoder) {
    spng_plte palette{3, {{170, 170, 170, 0}, {0, 0, 0, 0}, {85, 85, 85, 0}}};
    spng_set_plte(encoder, &palette);
    spng_set_gama(encoder, 1.0);
  };
  const auto addGamma = [](spng_ctx* encoder) { spng_set_gama(encoder, 1.0); };
  for (const std::uint8_t interlace : {0, 1}) {
    const auto header = [&](std::uint8_t depth, std::uint8_t kind) {
      return pngHeader(2, 1, depth, kind, interlace);
    };
    const PngFile files[] = {
        makePng(header(2, SPNG_COLOR_TYPE_GRAYSCALE), {0b01'10'0000}),
        makePng(header(4, SPNG_COLOR_TYPE_GRAYSCALE), {0x5A}),
        makePng(header(8, SPNG_COLOR_TYPE_GRAYSCALE), {85, 170}, addGamma),
        makePng(header(16, SPNG_COLOR_TYPE_GRAYSCALE), {85, 85, 170, 170}),
        makePng(header(8, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA), {85, 255, 170, 255}),
        makePng(header(16, SPNG_COLOR_TYPE_GRAYSCALE_ALPHA), {85, 85, 255, 255, 170, 170, 255, 255}),
        makePng(header(4, SPNG_COLOR_TYPE_INDEXED), {0x20}, addPaletteAndGamma),
        makePng(header(8, SPNG_COLOR_TYPE_TRUECOLOR), {85, 85, 85, 170, 170, 170}, addGamma),
        makePng(header(16, SPNG_COLOR_TYPE_TRUECOLOR),
                {85, 85, 85, 85, 85, 85, 170, 170, 170, 170, 170, 170}),
        makePng(header(8, SPNG_COLOR_TYPE_TRUECOLOR_ALPHA), {85, 85, 85, 255, 170, 170, 170, 255})};
    for (const PngFile& file : files) {
      const ExactImage image = decodePngExactly(file, "file");
      EXPECT_THAT(image.rounded.pixels, testing::ElementsAre(0xFF555555, 0xFFAAAAAA))
          << "file " << &file - files;
      EXPECT_THAT(image.deepSamples, testing::IsEmpty());
    }
  }
}

TEST(ImageFile, MakesTheKeyColourTransparent) {
  const PngFile file =
      makePng(pngHeader(2, 1, 8, SPNG_COLOR_TYPE_TRUECOLOR), {1, 2, 3, 1, 2, 4}, [](spng_ctx* encoder) {
        spng_trns key{0, 1, 2, 3, 0, {}};
        spng_set_trns(encoder, &key);
      });
  EXPECT_THAT(decodePng(file, "file").pixels, testing::ElementsAre(0x00010203, 0xFF010204));
}

TEST(ImageFile, RoundsSixteenBitsAndKeepsThem) {
  const ExactImage image = decodePngExactly(
      makePng(pngHeader(1, 1, 16, SPNG_COLOR_TYPE_TRUECOLOR), {0, 128, 0, 129, 255, 0}), "file");
  EXPECT_THAT(image.rounded.pixels, testing::ElementsAre(0xFF0001FE));
  EXPECT_THAT(image.deepSamples, testing::ElementsAre(0xFF00, 129, 128, 0xFFFF));
}

TEST(ImageFile, UndoesEveryFilterOnTheShortWay) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    const int channels = 3 + round % 2;
    const int filter = SPNG_FILTER_CHOICE_NONE << round % 5;
    BitmapData image(1 + static_cast<int>(random() % 20), 1 + static_cast<int>(random() % 40));
    PngFile rows;
    for (std::uint32_t& pixel : image.pixels) {
      // Few distinct values make Paeth's ties common.
      pixel = (random() & (round % 3 == 0 ? 0x03030303 : 0xFFFFFFFF)) | (channels == 3 ? 0xFF000000 : 0);
      for (int channel = 0; channel < channels; ++channel) rows.push_back(pixel >> (48 - 8 * channel) % 32);
    }
    const auto kind = channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    const PngFile file = makePng(pngHeader(image.width, image.height, 8, kind), rows, [&](spng_ctx* encoder) {
      spng_set_option(encoder, SPNG_FILTER_CHOICE, filter);
    });
    ASSERT_EQ(decodeTruecolourPng(file, image.width, image.height, channels), image) << "round " << round;
    ASSERT_EQ(decodePng(encodePng(image, round % 4 < 2 ? PngEffort::fast : PngEffort::small), "file"), image);
  }
}

TEST(ImageFile, RefusesDamageToAnyByte) {
  const PngFile whole = encodePng(BitmapData(3, 2, 0x80123456));
  const auto refused = testing::ThrowsMessage<FileError>(testing::StartsWith("file: "));
  for (std::size_t at = 0; at < whole.size(); ++at) {
    PngFile flipped = whole;
    flipped[at] ^= 0x10;
    EXPECT_THAT([&] { decodePng(flipped, "file"); }, refused) << "byte " << at;
    if (at + 4 >= whole.size()) continue;  // libspng does not miss the checksum of the empty last chunk
    EXPECT_THAT([&] { decodePng(std::span(whole).first(at), "file"); }, refused) << "length " << at;
  }
}

TEST(ImageFile, RefusesAChunkThatItCannotHeed) {
  const auto withChunk = [](const std::string& type, std::uint32_t damage) {
    PngFile chunk = {0, 0, 0, 6, 0, 1, 0, 2, 0, 3};
    chunk.insert(chunk.begin() + 4, type.begin(), type.end());
    const std::uint32_t checksum = libdeflate_crc32(0, &chunk[4], 10) ^ damage;
    for (int i = 0; i < 4; ++i) chunk.push_back(checksum >> (24 - 8 * i));
    PngFile file = encodePng(BitmapData(1, 1, 0xFF010203));
    file.insert(file.begin() + kAfterPngHeader, chunk.begin(), chunk.end());
    return file;
  };
  EXPECT_EQ(decodePng(withChunk("tRNS", 0), "file"), BitmapData(1, 1, 0x00010203));
  EXPECT_THROW(decodePng(withChunk("tRNS", 1), "file"), FileError);
  EXPECT_EQ(decodePng(withChunk("neWs", 0), "file"), BitmapData(1, 1, 0xFF010203));
  EXPECT_THROW(decodePng(withChunk("NeWs", 0), "file"), FileError);
}

TEST(ImageFile, WritesNoImageWhosePixelsDoNotFitItsSize) {
  BitmapData image(2, 2);
  image.height = 3;
  EXPECT_THROW(encodePng(image), std::invalid_argument);
}

TEST(ImageFile, RefusesAHugeSizeBeforeTakingMemory) {
  for (const auto& [byte, cause] : {std::pair{1, "over the limit"}, {2, "too short for 4097x4097"}}) {
    PngFile file = encodePng(BitmapData(1, 1));
    file[16 + byte] = file[20 + byte] = 0x10;
    const std::uint32_t checksum = libdeflate_crc32(0, &file[12], 17);
    for (int i = 0; i < 4; ++i) file[29 + i] = checksum >> (24 - 8 * i);
    EXPECT_THAT([&] { decodePng(file, "file"); },
                testing::ThrowsMessage<FileError>(testing::HasSubstr(cause)));
  }
}

TEST(ImageFile, RefusesTextThatInflatesPastTheLimit) {
  std::string megabyte(1 << 20, 'x');
  spng_text text{"k", SPNG_ZTXT, megabyte.size(), megabyte.data(), 0, 0, nullptr, nullptr};
  PngFile file = makePng({1, 1, 8, SPNG_COLOR_TYPE_GRAYSCALE, 0, 0, 0}, {7},
                         [&](spng_ctx* encoder) { spng_set_text(encoder, &text, 1); });
  EXPECT_EQ(decodePng(file, "file"), BitmapData(1, 1, 0xFF070707));

  const int length = 12 + (file[kAfterPngHeader + 2] << 8 | file[kAfterPngHeader + 3]);
  const PngFile chunk(&file[kAfterPngHeader], &file[kAfterPngHeader + length]);
  for (int copy = 0; copy < 64; ++copy)
    file.insert(file.begin() + kAfterPngHeader, chunk.begin(), chunk.end());
  EXPECT_THAT([&] { decodePng(file, "file"); },
              testing::ThrowsMessage<FileError>(testing::HasSubstr("its metadata goes past")));
}

TEST(Premultiplied, RoundsEachLevelToTheNearest) {
  for (std::uint32_t alpha = 0; alpha < 256; ++alpha) {
    const auto scaled = [&](std::uint32_t level) { return (level * alpha + 127) / 255; };
    for (std::uint32_t level = 0; level < 256; ++level) {
      ASSERT_EQ(premultiplied(argb::pack(level, 255 - level, level ^ 85, alpha)),
                argb::pack(scaled(level), scaled(255 - level), scaled(level ^ 85), alpha));
    }
  }
}

TEST(Premultiplied, MissesNoPixelAmongOpaqueOrEmptyOnes) {
  for (const std::uint32_t others : {0xFF123456U, 0U}) {
    for (int place = 0; place < 150; ++place) {
      BitmapData image(150, 1, others);
      BitmapData expected = image;
      image.at(place, 0) = place % 2 == 0 ? 0x80FFFFFF : 0x00FFFFFF;
      expected.at(place, 0) = place % 2 == 0 ? 0x80808080 : 0;
      ASSERT_EQ(premultiplied(image), expected);
    }
  }
}

}  // namespace
}  // namespace s3dref
