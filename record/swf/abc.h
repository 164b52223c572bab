#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "record/swf/bytes.h"
#include "record/swf/movie.h"

// ActionScript 3 bytecode, opened just far enough to change what its names refer to.
namespace s3dref::swf {

inline constexpr std::size_t kMaxPoolEntries = std::size_t{1} << 22;  // in each pool

enum class NamespaceKind : std::uint8_t { plain = 0x08, package = 0x16 };  // and others

struct Namespace {
  NamespaceKind kind = NamespaceKind::package;
  std::uint32_t uri = 0;
};

enum class MultinameKind : std::uint8_t {
  qName = 0x07,  // a namespace and a name
  qNameAttribute = 0x0D,
  multiname = 0x09,  // a name and a set of namespaces
  multinameAttribute = 0x0E,
  runtimeNamespace = 0x0F,
  runtimeNamespaceAttribute = 0x10,
  runtimeBoth = 0x11,
  runtimeBothAttribute = 0x12,
  runtimeName = 0x1B,
  runtimeNameAttribute = 0x1C,
  typeName = 0x1D,  // such as Vector.<T>
};

struct Multiname {
  MultinameKind kind = MultinameKind::qName;
  std::vector<std::uint32_t> operands = {};  // in the file's order
};

// Entries refer to each other by position. Position 0 of each pool is implied by the format and not stored
// in the file; it is here all the same.
struct Abc {
  Bytes versionAndNumbers = {16, 0, 46, 0, 0, 0, 0};
  std::vector<std::string> strings = {""};
  std::vector<Namespace> namespaces = {{}};
  std::vector<std::vector<std::uint32_t>> namespaceSets = {{}};
  std::vector<Multiname> multinames = {{}};
  Bytes definitions;  // methods, classes and scripts
};

// Throws FormatError. The positions that entries hold are not checked.
Abc parseAbc(ByteView bytes);
Bytes encodeAbc(const Abc& abc);

inline bool holdsAbc(const Tag& tag) { return tag.code == TagCode::doAbc || tag.code == TagCode::doAbcBare; }
// The end of such a tag's body. Throws FormatError.
ByteView abcOf(const Tag& tag);

enum class Start : std::uint8_t { atOnce, onFirstUse };
Tag abcTag(ByteView abc, Start start);

}  // namespace s3dref::swf
