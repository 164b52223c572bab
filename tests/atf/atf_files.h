#pragma once

#include <vector>

#include "stage3d/atf/container.h"

namespace s3dref::stage3d::atf {

using FileBytes = std::vector<std::uint8_t>;

inline constexpr int kCubeBit = 0x80;
inline constexpr int kDecodes = 0;

// A file with the given last four bytes of the header (format, log2 sizes, levels) and records.
inline FileBytes atfFile(int version, const FileBytes& shape, const std::vector<FileBytes>& records) {
  const auto appendSized = [&](FileBytes& to, const FileBytes& bytes) {
    for (int i = version == 0 ? 2 : 3; i >= 0; --i)
      to.push_back(static_cast<std::uint8_t>(bytes.size() >> 8 * i));
    to.insert(to.end(), bytes.begin(), bytes.end());
  };
  FileBytes body = shape;
  for (const FileBytes& record : records) appendSized(body, record);
  FileBytes file{'A', 'T', 'F', 0, 0, 0, 0xFF, static_cast<std::uint8_t>(version)};
  if (version == 0) file.resize(3);
  appendSized(file, body);
  return file;
}

inline Target targetFor(Bytes file) {
  const Header header = readHeader(file);
  return {checkHeader(header).storage, header.width(), header.height(), header.cube};
}

inline int errorOfUpload(Bytes file, const Target& target, BlockFamily family = BlockFamily::dxt) {
  try {
    decode(file, target, family);
    return kDecodes;
  } catch (const Failure& failure) {
    return failure.number;
  }
}

}  // namespace s3dref::stage3d::atf
