#include "record/movie/instrument.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "record/swf/abc.h"

namespace s3dref::record {
namespace {

using swf::Abc;
using swf::Bytes;
using swf::Tag;

constexpr const char* kStandInPackage = "s3dref.standins";
constexpr int kMaxEmbeddingDepth = 4;

struct ClassName {
  std::string_view package;
  std::string_view name;
};

constexpr std::array<ClassName, 13> kReplacedClasses = {{
    {"flash.display", "Stage3D"},
    {"flash.display3D", "Context3D"},
    {"flash.display3D", "Context3DClearMask"},
    {"flash.display3D", "Context3DFillMode"},
    {"flash.display3D", "Context3DProfile"},
    {"flash.display3D", "IndexBuffer3D"},
    {"flash.display3D", "Program3D"},
    {"flash.display3D", "VertexBuffer3D"},
    {"flash.display3D.textures", "CubeTexture"},
    {"flash.display3D.textures", "RectangleTexture"},
    {"flash.display3D.textures", "Texture"},
    {"flash.display3D.textures", "TextureBase"},
    {"flash.display3D.textures", "VideoTexture"},
}};

// The Stage is the way in. It lacks the new name, so a look-up falls back on its prototype, where
// Stage3D.install puts the stand-ins. Engines also name classes in text, to compare or look them up.
const std::map<std::string, std::string>& replacedStrings() {
  static const auto replacements = [] {
    std::map<std::string, std::string> all = {{"stage3Ds", "s3drefStage3Ds"}};
    for (const auto& [package, name] : kReplacedClasses) {
      for (const char* separator : {".", "::"}) {
        all[fmt::format("{}{}{}", package, separator, name)] =
            fmt::format("{}{}{}", kStandInPackage, separator, name);
      }
    }
    return all;
  }();
  return replacements;
}

template <class Entry>
std::uint32_t addToPool(std::vector<Entry>& pool, Entry entry) {
  pool.push_back(std::move(entry));
  return pool.size() - 1;
}

// Positions outside a pool are the player's to refuse.
class Redirection {
 public:
  explicit Redirection(Abc& abc)
      : abc_(abc),
        standIns_(addToPool(abc.namespaces, {swf::NamespaceKind::package,
                                             addToPool<std::string>(abc.strings, kStandInPackage)})) {}

  // Returns whether anything changed.
  bool apply() {
    for (swf::Multiname& entry : abc_.multinames) {
      if (entry.operands.size() != 2) continue;
      std::vector<std::uint32_t>& operands = entry.operands;
      const bool qualified = entry.kind == swf::MultinameKind::qName;
      const auto* replaced =
          std::ranges::find(kReplacedClasses, text(operands[qualified ? 1 : 0]), &ClassName::name);
      if (replaced == kReplacedClasses.end()) continue;
      if (qualified) operands[0] = redirected(operands[0], replaced->package);
      if (entry.kind == swf::MultinameKind::multiname)
        operands[1] = redirectedSet(operands[1], replaced->package);
    }
    for (std::string& string : abc_.strings) {
      const auto replacement = replacedStrings().find(string);
      if (replacement == replacedStrings().end()) continue;
      string = replacement->second;
      changed_ = true;
    }
    return changed_;
  }

 private:
  std::string_view text(std::uint32_t string) const {
    return string < abc_.strings.size() ? std::string_view(abc_.strings[string]) : "";
  }

  std::uint32_t redirected(std::uint32_t space, std::string_view package) {
    if (space >= abc_.namespaces.size()) return space;
    const auto [kind, uri] = abc_.namespaces[space];
    const bool isPublic = kind == swf::NamespaceKind::package || kind == swf::NamespaceKind::plain;
    if (!isPublic || text(uri) != package) return space;
    changed_ = true;
    return standIns_;
  }

  // Other names share the set, so it is copied.
  std::uint32_t redirectedSet(std::uint32_t set, std::string_view package) {
    if (set >= abc_.namespaceSets.size()) return set;
    const auto [copy, isNew] = copiedSets_.try_emplace({set, package}, set);
    if (!isNew) return copy->second;
    std::vector<std::uint32_t> members = abc_.namespaceSets[set];
    for (std::uint32_t& member : members) member = redirected(member, package);
    if (members != abc_.namespaceSets[set]) copy->second = addToPool(abc_.namespaceSets, std::move(members));
    return copy->second;
  }

  Abc& abc_;
  std::uint32_t standIns_;
  std::map<std::pair<std::uint32_t, std::string_view>, std::uint32_t> copiedSets_;
  bool changed_ = false;
};

// Replaces the end of a tag's body, which `old` views.
void replaceTail(Tag& tag, swf::ByteView old, const Bytes& replacement) {
  tag.body.resize(tag.body.size() - old.size());
  swf::appendBytes(tag.body, replacement);
}

bool redirectCode(Tag& tag) {
  const swf::ByteView code = swf::abcOf(tag);
  Abc abc = swf::parseAbc(code);
  if (!Redirection(abc).apply()) return false;
  replaceTail(tag, code, swf::encodeAbc(abc));
  return true;
}

// A script that calls Stage3D.install(). Haxe can run code only from a movie's main class.
Bytes installingScript() {
  Abc abc;
  abc.strings = {"", kStandInPackage, "Stage3D", "", "install"};
  abc.namespaces = {{}, {swf::NamespaceKind::package, 1}, {swf::NamespaceKind::package, 3}};
  abc.multinames = {{}, {swf::MultinameKind::qName, {1, 2}}, {swf::MultinameKind::qName, {2, 4}}};
  // clang-format off
  abc.definitions = {
      1, 0, 0, 0, 0,     // one method, with no parameters, type, name or flags
      0, 0,              // no metadata or classes
      1, 0, 0,           // one script: that method, and no traits
      1, 0, 1, 1, 0, 1,  // one body: that method's; a stack of 1, 1 local, and scopes from 0 to 1
      8,                 // bytes of code
      0xD0, 0x30,        // getlocal0, pushscope
      0x60, 1,           // getlex Stage3D
      0x4F, 2, 0,        // callpropvoid install, with no arguments
      0x47,              // returnvoid
      0, 0};             // no exception handlers or traits
  // clang-format on
  return swf::encodeAbc(abc);
}

class Instrumenter {
 public:
  explicit Instrumenter(const swf::Movie& standIns) {
    for (const Tag& tag : standIns.tags) {
      if (swf::holdsAbc(tag)) additions_.push_back(swf::abcTag(swf::abcOf(tag), swf::Start::onFirstUse));
    }
    additions_.push_back(swf::abcTag(installingScript(), swf::Start::atOnce));
  }

  bool change(swf::Movie& movie, int depth) {
    bool itself = false;
    bool embedded = false;
    for (Tag& tag : movie.tags) {
      try {
        if (swf::holdsAbc(tag)) itself |= redirectCode(tag);
      } catch (const swf::FormatError& error) {
        throw swf::FormatError(fmt::format("tag {}: {}", &tag - movie.tags.data(), error.what()));
      }
      if (tag.code == swf::TagCode::defineBinaryData && depth < kMaxEmbeddingDepth)
        embedded |= changeEmbedded(tag, depth + 1);
    }
    if (itself)
      movie.tags.insert(std::ranges::find_if(movie.tags, swf::holdsAbc), additions_.begin(),
                        additions_.end());
    return itself || embedded;
  }

 private:
  bool changeEmbedded(Tag& tag, int depth) try {
    swf::ByteReader reader(tag.body, "the tag");
    reader.u16();  // the symbol's number
    reader.u32();  // reserved
    const swf::ByteView data = reader.rest();
    if (!swf::hasMovieSignature(data)) return false;
    swf::ByteReader header(data.subspan(3), "the header");
    header.u8();
    const std::size_t size = header.u32();
    if (size > embeddedBytesLeft_) return false;
    embeddedBytesLeft_ -= size;

    swf::Movie movie = swf::parseMovie(data);
    if (!change(movie, depth)) return false;
    replaceTail(tag, data, swf::encodeMovie(movie));
    return true;
  } catch (const swf::FormatError&) {
    return false;  // binary data may be anything
  }

  std::vector<Tag> additions_;
  std::size_t embeddedBytesLeft_ = swf::kMaxMovieBytes;  // for all of them, however well they compress
};

}  // namespace

bool instrument(swf::Movie& movie, const swf::Movie& standIns) {
  return Instrumenter(standIns).change(movie, 0);
}

bool mayLoadMovies(const swf::Movie& movie) {
  const auto isLoader = [](const std::string& name) {
    return name == "Loader" || name.ends_with(".Loader") || name.ends_with("::Loader");
  };
  return std::ranges::any_of(movie.tags, [&](const Tag& tag) {
    return swf::holdsAbc(tag) && std::ranges::any_of(swf::parseAbc(swf::abcOf(tag)).strings, isLoader);
  });
}

}  // namespace s3dref::record
