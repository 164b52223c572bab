#pragma once

#include <string_view>
#include <vector>

#include "stage3d/atf/atf.h"

// The layout of an ATF file: a header, then for each face and level a fixed run of records.
namespace s3dref::stage3d::atf {

enum class Coding : std::uint8_t {
  image,   // one JPEG XR picture for all families
  raw,     // a record of blocks for each family
  packed,  // each family's blocks, split into LZMA streams and JPEG XR pictures
};

struct Format {
  int code;
  std::string_view name;
  Storage storage;
  Coding coding;
  bool alpha;
  int firstVersion = 0;
  int etc2Records = 0;
};

struct Header {
  int version = 0;
  int formatCode = 0;
  bool cube = false;
  int log2Width = 0;
  int log2Height = 0;
  int levelCount = 0;
  std::size_t size = 0;  // of the header itself

  int width() const { return 1 << log2Width; }
  int height() const { return 1 << log2Height; }
};

// One level of one face, as far as one family is concerned.
struct StoredLevel {
  int side = 0;  // in Stage3D's numbering
  int level = 0;
  int width = 0;
  int height = 0;
  std::vector<Bytes> records;

  [[noreturn]] void fail(std::string_view cause) const;
};

// Checks only the signature and the length.
Header readHeader(Bytes file);

// Null for the codes from 6 to 11, which Flash knows but no texture takes.
const Format* findFormat(const Header& header);

// Checks the rest of the header.
const Format& checkHeader(const Header& header);

// In file order, without the levels whose records are empty or lie past the end of the file.
std::vector<StoredLevel> storedLevels(Bytes file, BlockFamily family);

}  // namespace s3dref::stage3d::atf
