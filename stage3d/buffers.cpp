// VertexBuffer3D and IndexBuffer3D.
#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "stage3d/state/access.h"
#include "stage3d/state/context_state.h"

namespace s3dref {
namespace stage3d {
namespace {

void rememberIndices(BufferState& buffer, ByteSpan bytes, int start, int count) {
  buffer.indices.resize(buffer.count);
  const std::span<std::uint16_t> written = std::span(buffer.indices).subspan(start, count);
  std::memcpy(written.data(), bytes.data(), bytes.size());
  std::uint16_t ceiling = count == buffer.count ? 0 : buffer.indexCeiling;
  for (const std::uint16_t index : written) ceiling = std::max(ceiling, index);
  buffer.indexCeiling = ceiling;
}

// `start` and `count` are in vertices or indices.
void uploadElements(const Resource& handle, ByteSpan data, int start, int count) {
  auto& buffer = Access::self<BufferState>(handle);
  if (!buffer.takesUploads()) return;
  if (start < 0 || count < 0 || count > buffer.count - start) {
    throw flashError(
        3669, fmt::format("{} elements from {} do not fit a buffer of {}", count, start, buffer.count));
  }
  const std::size_t elementSize = buffer.bytesPerElement();
  if (data.size() < elementSize * count) {
    throw flashError(3669,
                     fmt::format("the data holds {} of the {} elements", data.size() / elementSize, count));
  }
  if (count == 0) return;
  const ByteSpan bytes = data.first(elementSize * count);
  if (buffer.kind == ResourceKind::indexBuffer) {
    rememberIndices(buffer, bytes, start, count);
    buffer.context->report(calls::UploadIndexBytes{bytes, 0, start, count}, &buffer);
  } else {
    buffer.context->report(calls::UploadVertexBytes{bytes, 0, start, count}, &buffer);
  }
  buffer.uploaded = true;
  buffer.context->engine().write(buffer.storage, elementSize * start, bytes);
}

void uploadElementsAt(const Resource& handle, ByteSpan data, int offset, int start, int count) {
  if (!Access::self<BufferState>(handle).takesUploads()) return;
  if (offset < 0 || static_cast<std::size_t>(offset) >= data.size()) {
    throw flashError(3669,
                     fmt::format("byteArrayOffset is {}, and the data has {} bytes", offset, data.size()));
  }
  uploadElements(handle, data.subspan(offset), start, count);
}

}  // namespace
}  // namespace stage3d

using namespace stage3d;

void VertexBuffer3D::uploadFromVector(std::span<const float> data, int startVertex, int numVertices) {
  uploadElements(*this, calls::bytesOf(data), startVertex, numVertices);
}

void VertexBuffer3D::uploadFromByteArray(ByteSpan data, int byteArrayOffset, int startVertex,
                                         int numVertices) {
  uploadElementsAt(*this, data, byteArrayOffset, startVertex, numVertices);
}

void IndexBuffer3D::uploadFromVector(std::span<const std::uint16_t> data, int startOffset, int count) {
  uploadElements(*this, calls::bytesOf(data), startOffset, count);
}

void IndexBuffer3D::uploadFromVector(std::span<const std::uint32_t> data, int startOffset, int count) {
  const auto used = data.first(std::min<std::size_t>(data.size(), std::max(count, 0)));
  uploadFromVector(std::vector<std::uint16_t>(used.begin(), used.end()), startOffset, count);
}

void IndexBuffer3D::uploadFromByteArray(ByteSpan data, int byteArrayOffset, int startOffset, int count) {
  uploadElementsAt(*this, data, byteArrayOffset, startOffset, count);
}

}  // namespace s3dref
