#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "s3dref/block_family.h"
#include "s3dref/engine_options.h"
#include "s3dref/resources.h"
#include "s3dref/stage3d_error.h"

namespace s3dref {

namespace stage3d {
struct ContextState;
}

struct Point {
  double x = 0;
  double y = 0;
};

struct Rectangle {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

struct ContextOptions {
  TestOrder order = TestOrder::documented;
  BlockFamily blocks = BlockFamily::dxt;
  EngineOptions engine = {};
  // Hears, during the call, of each error that Flash would keep quiet about, such as a dropped draw.
  std::function<void(const Stage3DError&)> onWarning = nullptr;
};

// flash.display3D.Context3D, with its methods, defaults and errors (docs/api-coverage.md). Copies name the
// same context. Use a context on one thread at a time; separate contexts share nothing.
class Context3D {
 public:
  static constexpr bool supportsVideoTexture = true;

  explicit Context3D(Profile profile = Profile::baseline, ContextOptions options = {});

  bool operator==(const Context3D&) const = default;

  // Properties.
  bool enableErrorChecking() const;
  void setEnableErrorChecking(bool enable);
  bool ignoreResourceLimits() const;
  void setIgnoreResourceLimits(bool ignore);
  int backBufferWidth() const;
  int backBufferHeight() const;
  int maxBackBufferWidth() const;
  int maxBackBufferHeight() const;
  void setMaxBackBufferWidth(int width);
  void setMaxBackBufferHeight(int height);
  std::optional<Profile> profile() const;  // none after dispose
  std::string driverInfo() const;
  std::uint64_t totalGPUMemory() const;

  // Frames.
  void configureBackBuffer(int width, int height, int antiAlias, bool enableDepthAndStencil = true,
                           bool wantsBestResolution = false, bool wantsBestResolutionOnBrowserZoom = false);
  void clear(double red = 0, double green = 0, double blue = 0, double alpha = 1, double depth = 1,
             std::uint32_t stencil = 0, std::uint32_t mask = kClearAll);
  void drawTriangles(const IndexBuffer3D& indexBuffer, int firstIndex = 0, int numTriangles = -1);
  void drawTrianglesInstanced(const IndexBuffer3D& indexBuffer, int numInstances, int firstIndex = 0,
                              int numTriangles = -1);
  // As in AIR, alpha is raised to the largest channel; see copyBackBuffer.
  void drawToBitmapData(BitmapData& destination, const std::optional<Rectangle>& srcRect = std::nullopt,
                        const std::optional<Point>& destPoint = std::nullopt);
  void present();
  void dispose(bool recreate = true);  // only a context that came from a Stage3D is made again

  // Resources.
  VertexBuffer3D createVertexBuffer(int numVertices, int data32PerVertex,
                                    BufferUsage bufferUsage = BufferUsage::staticDraw);
  VertexBuffer3D createVertexBufferForInstances(int numVertices, int data32PerVertex, int instancesPerElement,
                                                BufferUsage bufferUsage = BufferUsage::staticDraw);
  IndexBuffer3D createIndexBuffer(int numIndices, BufferUsage bufferUsage = BufferUsage::staticDraw);
  Program3D createProgram();
  Texture createTexture(int width, int height, TextureFormat format, bool optimizeForRenderToTexture,
                        int streamingLevels = 0);
  CubeTexture createCubeTexture(int size, TextureFormat format, bool optimizeForRenderToTexture,
                                int streamingLevels = 0);
  RectangleTexture createRectangleTexture(int width, int height, TextureFormat format,
                                          bool optimizeForRenderToTexture);
  VideoTexture createVideoTexture();

  // Shader inputs. nullptr unbinds.
  void setProgram(const Program3D& program);
  void setVertexBufferAt(int index, const VertexBuffer3D& buffer, int bufferOffset = 0,
                         VertexFormat format = VertexFormat::float4);
  void setTextureAt(int sampler, const TextureBase& texture);  // for both fs<sampler> and vs<sampler>
  void setSamplerStateAt(int sampler, WrapMode wrap, TextureFilter filter, MipFilter mipfilter);
  void setProgramConstantsFromVector(ProgramType programType, int firstRegister, std::span<const float> data,
                                     int numRegisters = -1);
  void setProgramConstantsFromVector(ProgramType programType, int firstRegister,
                                     std::initializer_list<float> data, int numRegisters = -1) {
    setProgramConstantsFromVector(programType, firstRegister, std::span(data), numRegisters);
  }
  void setProgramConstantsFromByteArray(ProgramType programType, int firstRegister, int numRegisters,
                                        ByteSpan data, std::size_t byteArrayOffset);
  // `rawData` is a Matrix3D's: column by column.
  void setProgramConstantsFromMatrix(ProgramType programType, int firstRegister,
                                     std::span<const float, 16> rawData, bool transposedMatrix = false);
  // Any 4x4 Eigen matrix or expression. As in Flash, m44 applies it when transposedMatrix is true.
  template <class Matrix>
  requires(Matrix::RowsAtCompileTime == 4 &&
           Matrix::ColsAtCompileTime ==
               4) void setProgramConstantsFromMatrix(ProgramType programType, int firstRegister,
                                                     const Matrix& matrix, bool transposedMatrix = false) {
    const auto& values = matrix.eval();
    std::array<float, 16> rawData{};
    for (int i = 0; i < 16; ++i) rawData[i] = static_cast<float>(values(i % 4, i / 4));
    setProgramConstantsFromMatrix(programType, firstRegister, rawData, transposedMatrix);
  }

  // Targets and fixed-function state.
  void setRenderToBackBuffer();
  void setRenderToTexture(const TextureBase& texture, bool enableDepthAndStencil = false, int antiAlias = 0,
                          int surfaceSelector = 0, int colorOutputIndex = 0);
  void setCulling(TriangleFace triangleFaceToCull);
  void setFillMode(FillMode fillMode);
  void setScissorRectangle(const std::optional<Rectangle>& rectangle);
  void setDepthTest(bool depthMask, CompareMode passCompareMode);
  void setStencilReferenceValue(std::uint32_t referenceValue, std::uint32_t readMask = 255,
                                std::uint32_t writeMask = 255);
  void setStencilActions(TriangleFace triangleFace = TriangleFace::frontAndBack,
                         CompareMode compareMode = CompareMode::always,
                         StencilAction actionOnBothPass = StencilAction::keep,
                         StencilAction actionOnDepthFail = StencilAction::keep,
                         StencilAction actionOnDepthPassStencilFail = StencilAction::keep);
  void setBlendFactors(BlendFactor sourceFactor, BlendFactor destinationFactor);
  void setColorMask(bool red, bool green, bool blue, bool alpha);

  // Not in Stage3D.
  bool isDisposed() const;
  // What the last present showed, opaque: black before the first, and empty with no back buffer.
  BitmapData frontBuffer() const;
  // drawToBitmapData, keeping the alpha as stored.
  void copyBackBuffer(BitmapData& destination, const std::optional<Rectangle>& srcRect = std::nullopt,
                      const std::optional<Point>& destPoint = std::nullopt);
  // The back buffer's depth << 8 | stencil, row by row, with a pixel's samples side by side; empty if it has
  // none. present discards them.
  std::vector<std::uint32_t> readDepthStencil() const;
  std::vector<ResourceInfo> resources() const;  // the living ones, oldest first

 private:
  friend struct stage3d::Access;
  explicit Context3D(std::shared_ptr<stage3d::ContextState> state) : state_(std::move(state)) {}

  std::shared_ptr<stage3d::ContextState> state_;
};

}  // namespace s3dref
