// A quad whose vertex colours are dimmed by a constant: brightness_quad.json as a program.
// Usage: brightness_quad OUT.png

#include <s3dref/agal.h>
#include <s3dref/context3d.h>
#include <s3dref/png.h>

#include <cstdio>
#include <exception>

using namespace s3dref;

static BitmapData drawQuad() {
  Context3D context;
  context.setEnableErrorChecking(true);
  context.configureBackBuffer(256, 256, 0);

  VertexBuffer3D quad = context.createVertexBuffer(4, 6);
  quad.uploadFromVector({-1, -1, 0, 1, 0, 0,  // x, y, z, red, green, blue
                         -1, 1,  0, 0, 1, 0,  //
                         1,  1,  0, 0, 0, 1,  //
                         1,  -1, 0, 1, 1, 1},
                        0, 4);
  IndexBuffer3D faces = context.createIndexBuffer(6);
  faces.uploadFromVector({0, 1, 2, 2, 3, 0}, 0, 6);
  Program3D dim = context.createProgram();
  dim.upload(assembleAgal(ProgramType::vertex, "mov op, va0 \n mul v0, vc0, va1").bytecode,
             assembleAgal(ProgramType::fragment, "mov oc, v0").bytecode);

  context.clear(0, 0, 0, 1);
  context.setProgram(dim);
  context.setVertexBufferAt(0, quad, 0, VertexFormat::float3);
  context.setVertexBufferAt(1, quad, 3, VertexFormat::float3);
  context.setProgramConstantsFromVector(ProgramType::vertex, 0, {0.5, 0.5, 0.5, 1});
  context.drawTriangles(faces);
  context.present();
  return context.frontBuffer();
}

int main(int argc, char** argv) try {
  savePng(argc > 1 ? argv[1] : "brightness_quad.png", drawQuad());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
