#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>

#include "s3dref/bitmap_data.h"
#include "s3dref/context_enums.h"

namespace s3dref {

namespace stage3d {
struct Access;
class ResourceState;
}  // namespace stage3d

// Little-endian data. Uploads copy what they need during the call.
using ByteSpan = std::span<const std::uint8_t>;

enum class ResourceKind : std::uint8_t {
  vertexBuffer,
  indexBuffer,
  program,
  texture,
  cubeTexture,
  rectangleTexture,
  videoTexture,
};

struct ResourceInfo {
  ResourceKind kind = ResourceKind::vertexBuffer;
  std::optional<TextureFormat> format = std::nullopt;  // textures only
  int width = 0;                                       // or vertices, indices, vertex program tokens
  int height = 0;                                      // or words a vertex, 1, fragment program tokens
  int levels = 0;                                      // level 0 and the smaller ones that were uploaded
  std::uint64_t bytes = 0;                             // its share of Context3D::totalGPUMemory
  std::optional<BufferUsage> usage = std::nullopt;     // buffers only
};

// Like an ActionScript reference: copies name the same resource, and a default-made one is null. The
// resource is freed by dispose(), or when no copy is left and the context no longer has it bound. Use it on
// one thread at a time, together with its context.
class Resource {
 public:
  Resource() = default;
  Resource(std::nullptr_t) {}

  explicit operator bool() const { return state_ != nullptr; }
  bool operator==(const Resource&) const = default;

  void dispose();
  ResourceInfo info() const;  // after dispose, as it was before

 private:
  friend struct stage3d::Access;
  std::shared_ptr<stage3d::ResourceState> state_;
};

class VertexBuffer3D : public Resource {
 public:
  using Resource::Resource;

  void uploadFromVector(std::span<const float> data, int startVertex, int numVertices);
  void uploadFromVector(std::initializer_list<float> data, int startVertex, int numVertices) {
    uploadFromVector(std::span(data), startVertex, numVertices);
  }
  void uploadFromByteArray(ByteSpan data, int byteArrayOffset, int startVertex, int numVertices);
};

class IndexBuffer3D : public Resource {
 public:
  using Resource::Resource;

  void uploadFromVector(std::span<const std::uint16_t> data, int startOffset, int count);
  void uploadFromVector(std::span<const std::uint32_t> data, int startOffset, int count);  // low 16 bits
  void uploadFromVector(std::initializer_list<std::uint16_t> data, int startOffset, int count) {
    uploadFromVector(std::span(data), startOffset, count);
  }
  void uploadFromByteArray(ByteSpan data, int byteArrayOffset, int startOffset, int count);
};

class Program3D : public Resource {
 public:
  using Resource::Resource;

  // AGAL bytecode. A failed upload leaves the earlier program.
  void upload(ByteSpan vertexProgram, ByteSpan fragmentProgram);
};

// A bitmap of another size than the level is cut or padded with zeros; an empty one is error 2015.
// Asynchronous uploads are complete when they return, and their `error` events go to onWarning.
class TextureBase : public Resource {
 public:
  using Resource::Resource;

  // Not in Stage3D. What a level holds, at 8 bits a channel.
  BitmapData readPixels(unsigned side = 0, unsigned miplevel = 0) const;
  // Not in Stage3D. What info().bytes would be in another format.
  std::uint64_t bytesAs(TextureFormat format) const;
};

class Texture : public TextureBase {
 public:
  using TextureBase::TextureBase;

  void uploadFromBitmapData(const BitmapData& source, unsigned miplevel = 0);
  void uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset, unsigned miplevel = 0);
  void uploadCompressedTextureFromByteArray(ByteSpan data, std::size_t byteArrayOffset, bool async = false);
  void uploadFromBitmapDataAsync(const BitmapData& source, unsigned miplevel = 0);
  void uploadFromByteArrayAsync(ByteSpan data, std::size_t byteArrayOffset, unsigned miplevel = 0);
};

// Sides 0 to 5 are +X, -X, +Y, -Y, +Z, -Z.
class CubeTexture : public TextureBase {
 public:
  using TextureBase::TextureBase;

  void uploadFromBitmapData(const BitmapData& source, unsigned side, unsigned miplevel = 0);
  void uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset, unsigned side, unsigned miplevel = 0);
  void uploadCompressedTextureFromByteArray(ByteSpan data, std::size_t byteArrayOffset, bool async = false);
};

class RectangleTexture : public TextureBase {
 public:
  using TextureBase::TextureBase;

  void uploadFromBitmapData(const BitmapData& source);
  void uploadFromByteArray(ByteSpan data, std::size_t byteArrayOffset);
  void uploadFromBitmapDataAsync(const BitmapData& source) { uploadFromBitmapData(source); }
  void uploadFromByteArrayAsync(ByteSpan data, std::size_t byteArrayOffset) {
    uploadFromByteArray(data, byteArrayOffset);
  }
};

class VideoTexture : public TextureBase {
 public:
  using TextureBase::TextureBase;

  // Takes the place of attachNetStream and attachCamera. The frame is opaque, and may have a new size.
  void uploadFrame(const BitmapData& frame);
  int videoWidth() const { return info().width; }
  int videoHeight() const { return info().height; }
};

}  // namespace s3dref
