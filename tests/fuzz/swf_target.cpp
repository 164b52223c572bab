#include <fmt/format.h>

#include "record/movie/instrument.h"
#include "record/swf/abc.h"
#include "record/swf/movie.h"
#include "tests/fuzz/target.h"

namespace s3dref::fuzz {
namespace {

swf::Movie movieWithCode(swf::ByteView abc) {
  return {25, {0, 1280, 0, 960}, 30, 1, {swf::abcTag(abc, swf::Start::atOnce), {swf::TagCode::showFrame}}};
}

std::string checkRewriting(swf::Movie movie) {
  const swf::Movie original = movie;
  const bool changed = record::instrument(movie, {});
  require(changed == (movie != original), "instrument says whether it changed the movie");
  try {
    require(swf::parseMovie(swf::encodeMovie(movie, swf::Compression::none)) == movie,
            "a movie is read as it was written");
    record::mayLoadMovies(movie);
  } catch (const swf::FormatError& error) {
    require(false, std::string("a rewritten movie can be read: ") + error.what());
  }
  return fmt::format("{} tags, {}", original.tags.size(), changed ? "rewritten" : "left alone");
}

Outcome runSwf(std::string_view input) try {
  constexpr std::size_t kSmallMovie = 1 << 20;
  return checkRewriting(swf::parseMovie(bytesOf(input), {}, kSmallMovie));
} catch (const swf::FormatError&) {
  return std::nullopt;
}

// Changes to a movie's code mostly break the lengths around it, so the code has a target of its own.
Outcome runAbc(std::string_view input) try {
  const swf::Bytes written = swf::encodeAbc(swf::parseAbc(bytesOf(input)));
  require(written.size() <= input.size(), "code does not grow by being written again");
  require(swf::encodeAbc(swf::parseAbc(written)) == written, "code is read as it was written");
  return checkRewriting(movieWithCode(bytesOf(input)));
} catch (const swf::FormatError&) {
  return std::nullopt;
}

std::string asSeed(swf::ByteView bytes) { return {bytes.begin(), bytes.end()}; }

Seeds abcSeeds() {
  using enum swf::MultinameKind;
  swf::Abc abc;
  abc.strings = {"", "flash.display3D", "Context3D", "stage3Ds", "flash.display::Stage3D", "Loader"};
  abc.namespaces = {{}, {swf::NamespaceKind::package, 1}, {swf::NamespaceKind::plain, 0}};
  abc.namespaceSets = {{}, {2, 1}};
  abc.multinames = {
      {}, {qName, {1, 2}}, {multiname, {2, 1}}, {typeName, {2, 1, 1}}, {runtimeName, {1}}, {runtimeBoth}};
  abc.definitions = {0, 0, 0, 0, 0};
  Seeds seeds = {{asSeed(swf::encodeAbc(abc)), "2 tags, rewritten"}};

  for (const std::string& file : filesIn("backends/web/built", ".swf", 20'000)) {
    for (const swf::Tag& tag : swf::parseMovie(bytesOf(file)).tags) {
      if (swf::holdsAbc(tag)) seeds.push_back({asSeed(swf::abcOf(tag)), "2 tags, .*"});
    }
  }
  return seeds;
}

Seeds swfSeeds() {
  const swf::Movie inner = movieWithCode(bytesOf(abcSeeds().front().input));
  Seeds seeds = {{std::string("ZWS\15\36\0\0\0\36\0\0\0\x5D\0\0\x10\0", 17) + std::string(30, '\0'),
                  "0 tags, left alone"}};
  for (const swf::Compression compression : {swf::Compression::none, swf::Compression::zlib}) {
    swf::Movie outer = inner;
    swf::Tag& embedded =
        outer.tags.emplace_back(swf::Tag{swf::TagCode::defineBinaryData, {1, 0, 0, 0, 0, 0}});
    swf::appendBytes(embedded.body, swf::encodeMovie(inner, compression));
    seeds.push_back({asSeed(swf::encodeMovie(outer, compression)), "3 tags, rewritten"});
  }
  return seeds;
}

const Registration kSwf("swf", {runSwf, swfSeeds, Form::binary});
const Registration kAbc("abc", {runAbc, abcSeeds, Form::binary});

}  // namespace
}  // namespace s3dref::fuzz
