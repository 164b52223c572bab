#include <gmock/gmock.h>

#include "record/movie/instrument.h"
#include "record/swf/abc.h"
#include "record/swf/movie.h"

namespace s3dref::swf {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// 550x400 pixels at 12 frames a second, with a white background, put together from the specification.
const Bytes kPlainFile = {'F',  'W', 'S', 13, 30, 0, 0,    0,    0x78, 0,    0x05, 0x5F, 0, 0, 0x0F,
                          0xA0, 0,   0,   12, 1,  0, 0x43, 0x02, 0xFF, 0xFF, 0xFF, 0x40, 0, 0, 0};
// The same, by Python's zlib and by xz.
const Bytes kZlibFile = {'C', 'W', 'S', 13,  30, 0,   0,   0,   120, 156, 171, 96,  96,
                         141, 103, 96,  224, 95, 192, 192, 192, 195, 200, 224, 204, 244,
                         255, 255, 127, 7,   6,  6,   6,   0,   50,  27,  5,   27};
const Bytes kLzmaFile = {'Z', 'W', 'S', 13,  30,  0,   0,   0,   30,  0,   0,   0,   93, 0,   0,   128,
                         0,   0,   59,  255, 252, 166, 20,  22,  90,  123, 240, 90,  4,  103, 142, 162,
                         175, 183, 42,  209, 247, 18,  107, 184, 155, 127, 255, 228, 82, 128, 0};

auto refuses(const std::string& cause) { return ThrowsMessage<FormatError>(HasSubstr(cause)); }

TEST(Movie, ReadsEachCompression) {
  const Movie expected{
      13, {0, 11000, 0, 8000}, 12, 1, {{TagCode::setBackgroundColor, {255, 255, 255}}, {TagCode::showFrame}}};
  for (const Bytes& file : {kPlainFile, kZlibFile, kLzmaFile}) EXPECT_EQ(parseMovie(file), expected);
  EXPECT_EQ(expected.width(), 550);
}

TEST(Movie, ReadsWhatItWrites) {
  const Movie movie{40,
                    {-20, 1 << 20, -(1 << 20), 1},
                    29.5,
                    7,
                    {{TagCode::defineBinaryData, Bytes(70000, 3)}, {TagCode::showFrame}}};
  for (const Compression compression : {Compression::none, Compression::zlib})
    EXPECT_EQ(parseMovie(encodeMovie(movie, compression)), movie);
}

TEST(Movie, AcceptsWhatPlayersAccept) {
  const Movie expected = parseMovie(kPlainFile);
  for (Bytes file : {kPlainFile, kZlibFile, kLzmaFile}) {
    for (const int length : {29, 28, 33}) {
      file[4] = length;
      EXPECT_EQ(parseMovie(file), expected) << file[0] << length;
    }
  }
  EXPECT_EQ(parseMovie(ByteView(kZlibFile).first(kZlibFile.size() - 4)), expected);  // no checksum
  Bytes overrun = kPlainFile;
  overrun[28] = 0x49;  // in place of the End tag, one of 9 bytes
  EXPECT_EQ(parseMovie(overrun), expected);
}

TEST(Abc, NamesAVersionThatRuffleCannotRun) {
  EXPECT_THAT([] { parseAbc(Bytes{16, 0, 47, 0, 0, 0, 0, 0, 0, 0, 0, 0}); }, refuses("ABC version 47.16"));
}

TEST(Movie, NamesWhatIsWrong) {
  const auto cut = [](const Bytes& file, std::size_t size) {
    return [=] { parseMovie(ByteView(file).first(size)); };
  };
  EXPECT_THAT([] { parseMovie(Bytes{'G', 'I', 'F'}); }, refuses("not a SWF movie"));
  EXPECT_THAT(cut(kPlainFile, 6), refuses("the header, byte 4: it is cut short"));
  EXPECT_THAT(cut(kPlainFile, 24), refuses("byte 15: it is cut short"));
  EXPECT_THAT(cut(kZlibFile, 20), refuses("zlib data is damaged"));
  EXPECT_THAT(cut(kLzmaFile, 25), refuses("LZMA data is damaged"));
  Bytes huge = kLzmaFile;
  huge[7] = 0xFF;
  EXPECT_THAT([&] { parseMovie(huge); }, refuses("past the limit"));
}

// Names as Adobe's compilers write them: some with one namespace, and some with all the open ones.
Abc engineCode() {
  using enum MultinameKind;
  Abc abc;
  abc.strings = {"",
                 "flash.display3D.textures",
                 "starling.textures",
                 "Texture",
                 "Sprite",
                 "stage3Ds",
                 "flash.display3D.textures::VideoTexture"};
  abc.namespaces = {{}, {NamespaceKind::package, 1}, {NamespaceKind::package, 2}};
  abc.namespaceSets = {{}, {2, 1}};
  abc.multinames = {{},
                    {qName, {1, 3}},
                    {qName, {2, 3}},
                    {multiname, {3, 1}},
                    {multiname, {4, 1}},
                    {typeName, {2, 1, 1}},
                    {runtimeBoth}};
  abc.definitions = {1, 2, 3};
  return abc;
}

Movie movieOf(const Abc& abc) {
  return {
      13, {}, 30, 1, {{TagCode::fileAttributes, {8, 0, 0, 0}}, abcTag(encodeAbc(abc), Start::onFirstUse)}};
}

std::vector<std::string> packagesOf(const Abc& abc, int multiname) {
  const Multiname& name = abc.multinames[multiname];
  std::vector<std::string> packages;
  for (const std::uint32_t space : name.kind == MultinameKind::qName ? std::vector{name.operands[0]}
                                                                     : abc.namespaceSets[name.operands[1]])
    packages.push_back(abc.strings[abc.namespaces[space].uri]);
  return packages;
}

TEST(Instrument, RedirectsOnlyTheNamesOfStage3D) {
  Movie movie = movieOf(engineCode());
  ASSERT_TRUE(record::instrument(movie, movieOf(Abc())));
  ASSERT_EQ(movie.tags.size(), 4U);  // with the stand-ins and the script that installs them
  const Abc abc = parseAbc(abcOf(movie.tags.back()));
  EXPECT_THAT(packagesOf(abc, 1), ElementsAre("s3dref.standins"));
  EXPECT_THAT(packagesOf(abc, 2), ElementsAre("starling.textures"));
  EXPECT_THAT(packagesOf(abc, 3), ElementsAre("starling.textures", "s3dref.standins"));
  EXPECT_THAT(packagesOf(abc, 4), ElementsAre("starling.textures", "flash.display3D.textures"));
  EXPECT_EQ(abc.strings[5], "s3drefStage3Ds");
  EXPECT_EQ(abc.strings[6], "s3dref.standins::VideoTexture");
  EXPECT_THAT(abc.multinames[5].operands, ElementsAre(2, 1, 1));
  EXPECT_THAT(abc.definitions, ElementsAre(1, 2, 3));
}

TEST(Instrument, LeavesOtherMoviesAndDataAlone) {
  Abc abc;
  abc.strings = {"", "Texture", "clear", "dispose"};
  Movie movie = movieOf(abc);
  movie.tags.push_back({TagCode::defineBinaryData, {1, 0, 0, 0, 0, 0, 'C', 'W', 'S', 9, 20, 0, 0, 0, 9, 9}});
  const Movie original = movie;
  EXPECT_FALSE(record::instrument(movie, movieOf(Abc())));
  EXPECT_EQ(movie, original);
}

TEST(Instrument, NamesTheTagOfDamagedCode) {
  Movie movie = movieOf(engineCode());
  movie.tags.back().body.resize(20);
  EXPECT_THAT([&] { record::instrument(movie, {}); },
              refuses("tag 1: the bytecode, byte 9: it is cut short"));
}

}  // namespace
}  // namespace s3dref::swf
