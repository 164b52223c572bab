// A lit, textured, depth-tested cube: textured_cube.json as a program.
// Usage, from the project's root: textured_cube OUT.png

#include <s3dref/agal.h>
#include <s3dref/context3d.h>
#include <s3dref/png.h>

#include <Eigen/Geometry>
#include <cstdio>
#include <exception>
#include <vector>

using namespace s3dref;

static const char* const kVertexProgram = R"(
  m44 op, va0, vc0
  mov v0, va1           // where on the texture
  dp3 vt0, va2, vc4     // how squarely the face meets the light
  max vt0, vt0, vc5.x
  add v1, vt0, vc5.y
)";
static const char* const kFragmentProgram = R"(
  tex ft0, v0, fs0 <2d, linear, clamp>
  mul oc, ft0, v1
)";

// Four corners for each face: position, texture coordinates and normal.
static void buildCube(std::vector<float>& vertices, std::vector<std::uint16_t>& indices) {
  for (int face = 0; face < 6; ++face) {
    const Eigen::Vector3f normal = Eigen::Vector3f::Unit(face / 2) * (face % 2 == 0 ? 1.0F : -1.0F);
    const Eigen::Vector3f across = Eigen::Vector3f::Unit((face / 2 + 1) % 3);
    for (const float v : {0.0F, 1.0F}) {
      for (const float u : {0.0F, 1.0F}) {
        const Eigen::Vector3f at = normal + across * (2 * u - 1) + normal.cross(across) * (2 * v - 1);
        vertices.insert(vertices.end(), {at.x(), at.y(), at.z(), u, v, normal.x(), normal.y(), normal.z()});
      }
    }
    for (const int corner : {0, 1, 2, 2, 1, 3}) indices.push_back(4 * face + corner);
  }
}

static Eigen::Matrix4d cubeToClip() {
  const Eigen::Affine3d view = Eigen::Translation3d(0, 0.1, 6) *
                               Eigen::AngleAxisd(-0.5, Eigen::Vector3d::UnitX()) *
                               Eigen::AngleAxisd(0.6, Eigen::Vector3d::UnitY());
  // Stage3D's depth runs from 0 at the near plane (z = 2) to 1 at the far one (z = 10).
  const Eigen::Matrix4d projection{{3, 0, 0, 0}, {0, 3, 0, 0}, {0, 0, 1.25, -2.5}, {0, 0, 1, 0}};
  return projection * view.matrix();
}

static BitmapData drawCube() {
  Context3D context;
  context.setEnableErrorChecking(true);
  context.configureBackBuffer(512, 512, 4);

  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  buildCube(vertices, indices);
  VertexBuffer3D corners = context.createVertexBuffer(24, 8);
  corners.uploadFromVector(vertices, 0, 24);
  IndexBuffer3D faces = context.createIndexBuffer(36);
  faces.uploadFromVector(indices, 0, 36);
  Texture tile = context.createTexture(256, 256, TextureFormat::bgra, false);
  tile.uploadFromBitmapData(loadPng("examples/assets/tile.png"));
  Program3D lit = context.createProgram();
  lit.upload(assembleAgal(ProgramType::vertex, kVertexProgram).bytecode,
             assembleAgal(ProgramType::fragment, kFragmentProgram).bytecode);

  context.clear(0.07, 0.08, 0.12);
  context.setDepthTest(true, CompareMode::less);
  context.setProgram(lit);
  context.setTextureAt(0, tile);
  context.setVertexBufferAt(0, corners, 0, VertexFormat::float3);
  context.setVertexBufferAt(1, corners, 3, VertexFormat::float2);
  context.setVertexBufferAt(2, corners, 5, VertexFormat::float3);
  context.setProgramConstantsFromMatrix(ProgramType::vertex, 0, cubeToClip(), true);
  context.setProgramConstantsFromVector(ProgramType::vertex, 4, {0.125, 0.625, -0.4375, 0, 0, 0.375, 0, 0});
  context.drawTriangles(faces);
  context.present();
  return context.frontBuffer();
}

int main(int argc, char** argv) try {
  savePng(argc > 1 ? argv[1] : "textured_cube.png", drawCube());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
