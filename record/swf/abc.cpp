#include "record/swf/abc.h"

#include <fmt/format.h>

namespace s3dref::swf {
namespace {

std::uint32_t readCount(ByteReader& reader) {
  const std::uint32_t count = reader.varint();
  if (count > kMaxPoolEntries)
    reader.fail(fmt::format("a list of {} entries is past the limit of {}", count, kMaxPoolEntries));
  return count;
}

// A pool's count includes the implied entry, or is 0.
template <class ReadEntry>
void readPool(ByteReader& reader, ReadEntry readEntry) {
  const std::uint32_t count = readCount(reader);
  for (std::uint32_t index = 1; index < count; ++index) readEntry();
}

void readPositions(ByteReader& reader, std::uint32_t count, std::vector<std::uint32_t>& positions) {
  for (; count > 0; --count) positions.push_back(reader.varint());
}

Multiname readMultiname(ByteReader& reader) {
  using enum MultinameKind;
  Multiname entry{static_cast<MultinameKind>(reader.u8())};
  switch (entry.kind) {
    case runtimeBoth:
    case runtimeBothAttribute: break;
    case runtimeNamespace:
    case runtimeNamespaceAttribute:
    case runtimeName:
    case runtimeNameAttribute: readPositions(reader, 1, entry.operands); break;
    case qName:
    case qNameAttribute:
    case multiname:
    case multinameAttribute: readPositions(reader, 2, entry.operands); break;
    case typeName:
      entry.operands = {reader.varint(), readCount(reader)};
      readPositions(reader, entry.operands.back(), entry.operands);
      break;
    default: reader.fail(fmt::format("{} is no kind of multiname", static_cast<int>(entry.kind)));
  }
  return entry;
}

template <class Entry, class AppendEntry>
void appendPool(Bytes& out, const std::vector<Entry>& pool, AppendEntry appendEntry) {
  appendVarint(out, pool.size() > 1 ? pool.size() : 0);
  for (std::size_t index = 1; index < pool.size(); ++index) appendEntry(pool[index]);
}

}  // namespace

Abc parseAbc(ByteView bytes) {
  ByteReader reader(bytes, "the bytecode");
  Abc abc;
  const int minor = reader.u16();
  const int major = reader.u16();
  // From 47.16 the pools also hold floats, which Ruffle lacks.
  if (major != 46 && (major != 47 || minor >= 16))
    throw FormatError(
        fmt::format("its bytecode has ABC version {}.{}, and Ruffle runs 46.16 to 47.15", major, minor));
  readPool(reader, [&] { reader.varint(); });              // ints
  readPool(reader, [&] { reader.varint(); });              // uints
  readPool(reader, [&] { reader.take(sizeof(double)); });  // Numbers
  abc.versionAndNumbers.assign(bytes.begin(), reader.since(0).end());

  readPool(reader, [&] { abc.strings.emplace_back(reader.text(reader.varint())); });
  readPool(reader, [&] {
    abc.namespaces.push_back({static_cast<NamespaceKind>(reader.u8()), reader.varint()});
  });
  readPool(reader, [&] { readPositions(reader, readCount(reader), abc.namespaceSets.emplace_back()); });
  readPool(reader, [&] { abc.multinames.push_back(readMultiname(reader)); });
  appendBytes(abc.definitions, reader.rest());
  return abc;
}

Bytes encodeAbc(const Abc& abc) {
  Bytes out = abc.versionAndNumbers;
  appendPool(out, abc.strings, [&](const std::string& text) {
    appendVarint(out, text.size());
    appendText(out, text);
  });
  appendPool(out, abc.namespaces, [&](const Namespace& entry) {
    out.push_back(static_cast<std::uint8_t>(entry.kind));
    appendVarint(out, entry.uri);
  });
  appendPool(out, abc.namespaceSets, [&](const std::vector<std::uint32_t>& set) {
    appendVarint(out, set.size());
    for (const std::uint32_t member : set) appendVarint(out, member);
  });
  appendPool(out, abc.multinames, [&](const Multiname& entry) {
    out.push_back(static_cast<std::uint8_t>(entry.kind));
    for (const std::uint32_t operand : entry.operands) appendVarint(out, operand);
  });
  appendBytes(out, abc.definitions);
  return out;
}

ByteView abcOf(const Tag& tag) {
  ByteReader reader(tag.body, "the tag");
  if (tag.code == TagCode::doAbc) {
    reader.u32();                 // flags
    reader.zeroTerminatedText();  // a name
  }
  return reader.rest();
}

Tag abcTag(ByteView abc, Start start) {
  Tag tag{TagCode::doAbc};
  appendU32(tag.body, start == Start::onFirstUse ? 1 : 0);
  tag.body.push_back(0);  // no name
  appendBytes(tag.body, abc);
  return tag;
}

}  // namespace s3dref::swf
