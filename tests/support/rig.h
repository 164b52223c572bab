#pragma once

#include <string_view>
#include <utility>
#include <vector>

#include "s3dref/agal.h"
#include "s3dref/context3d.h"

namespace s3dref::test {

inline constexpr std::uint32_t kBlack = 0xFF000000;
inline constexpr std::uint32_t kRed = 0xFFFF0000;
inline constexpr std::uint32_t kGreen = 0xFF00FF00;
inline constexpr std::uint32_t kBlue = 0xFF0000FF;
inline constexpr std::uint32_t kWhite = 0xFFFFFFFF;

// A context with error checking on and a black 32x32 back buffer, ready to draw a red quad over all of it.
struct Rig {
  static constexpr int kSide = 32;

  explicit Rig(Profile profile = Profile::enhanced, EngineOptions engine = {.threads = 1})
      : context(profile, {.engine = engine, .onWarning = [this](const Stage3DError& error) {
                            warnings.push_back(error.number());
                          }}) {
    context.setEnableErrorChecking(true);
    context.configureBackBuffer(kSide, kSide, 0);
    context.clear();
    context.setDepthTest(false, CompareMode::always);
    vertices = context.createVertexBuffer(4, 4);
    cover(-1, 1);
    context.setVertexBufferAt(0, vertices, 0, VertexFormat::float2);
    indices = context.createIndexBuffer(6);
    indices.uploadFromVector({0, 1, 2, 2, 1, 3}, 0, 6);
    program = context.createProgram();
    useFlatColour();
    context.setProgramConstantsFromVector(ProgramType::fragment, 0, {1, 0, 0, 1});
  }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  // The quad's left and right edges in clip space. Its triangles are clockwise; va1 is (u, v).
  void cover(float left, float right) {
    vertices.uploadFromVector({left, 1, 0, 0, right, 1, 1, 0, left, -1, 0, 1, right, -1, 1, 1}, 0, 4);
  }

  void use(std::string_view vertex, std::string_view fragment, int version = 1) {
    program.upload(assembleAgal(ProgramType::vertex, vertex, {.version = version}).bytecode,
                   assembleAgal(ProgramType::fragment, fragment, {.version = version}).bytecode);
    context.setProgram(program);
  }

  void useFlatColour() {
    use("mov op, va0", "mov oc, fc0");
    context.setVertexBufferAt(1, nullptr);
    context.setTextureAt(0, nullptr);
  }

  void useTexture(const TextureBase& texture, std::string_view fragment = "tex oc, v0, fs0 <2d>") {
    use("mov op, va0 | mov v0, va1", fragment);
    context.setVertexBufferAt(1, vertices, 2, VertexFormat::float2);
    context.setTextureAt(0, texture);
  }

  // 4x4, with level 0 only.
  Texture filledTexture(std::uint32_t colour = kGreen, TextureFormat format = TextureFormat::bgra) {
    Texture texture = context.createTexture(4, 4, format, false);
    texture.uploadFromBitmapData({4, 4, colour});
    return texture;
  }

  void draw() { context.drawTriangles(indices); }

  BitmapData backBuffer() {
    BitmapData bitmap(kSide, kSide);
    context.copyBackBuffer(bitmap);
    return bitmap;
  }

  std::uint32_t drawnPixel(int x = 16, int y = 16) {
    draw();
    return backBuffer().at(x, y);
  }

  std::vector<int> warnings;
  Context3D context;
  VertexBuffer3D vertices;
  IndexBuffer3D indices;
  Program3D program;
};

// The number of the Stage3DError that `action` throws, or 0.
template <class Action>
int errorFrom(Action&& action) {
  try {
    std::forward<Action>(action)();
  } catch (const Stage3DError& error) {
    return error.number();
  }
  return 0;
}

}  // namespace s3dref::test
