#include <s3dref/agal.h>
#include <s3dref/canvas3d.h>
#include <s3dref/check.h>
#include <s3dref/context3d.h>
#include <s3dref/png.h>
#include <s3dref/recorder.h>
#include <s3dref/scene.h>
#include <s3dref/stage.h>

#include <iostream>

using namespace s3dref;

namespace {

void drawTriangle(Context3D& context) {
  context.setEnableErrorChecking(true);
  context.configureBackBuffer(32, 32, 2);
  VertexBuffer3D corners = context.createVertexBuffer(3, 2);
  corners.uploadFromVector({-1, -1, 0, 1, 1, -0.5F}, 0, 3);
  IndexBuffer3D triangle = context.createIndexBuffer(3);
  triangle.uploadFromVector({0, 1, 2}, 0, 3);
  Texture texture = context.createTexture(256, 256, TextureFormat::bgra, false);
  texture.uploadFromBitmapData(loadPng("scenes/tile.png"));
  Program3D program = context.createProgram();
  program.upload(assembleAgal(ProgramType::vertex, "m44 op, va0, vc0 | mov v0, va0").bytecode,
                 assembleAgal(ProgramType::fragment, "tex oc, v0, fs0 <2d,linear,repeat>").bytecode);
  context.setProgram(program);
  context.setProgramConstantsFromMatrix(ProgramType::vertex, 0, Eigen::Matrix4f::Identity(), true);
  context.setVertexBufferAt(0, corners, 0, VertexFormat::float2);
  context.setTextureAt(0, texture);
  context.setDepthTest(true, CompareMode::less);
  context.setBlendFactors(BlendFactor::one, BlendFactor::oneMinusSourceAlpha);
  context.clear(0.5, 0, 0);
  context.drawTriangles(triangle);
  context.present();
}

void useContext() {
  const Stage stage({.order = TestOrder::gpu, .engine = {.kind = EngineKind::fast, .threads = 2}});
  Context3D context = stage.stage3D(0).requestContext3D(RenderMode::automatic, Profile::standard);
  const Recorder recorder(context);
  drawTriangle(context);
  std::cout << "context " << frameHash(context.frontBuffer()) << '\n';
  std::cout << "recorded " << frameHash(Scene::parse(recorder.text()).render()) << '\n';
  std::cout << "stage " << frameHash(stage.composite(40, 40)) << '\n';
  try {
    context.createTexture(3, 3, TextureFormat::bgra, false);
  } catch (const Stage3DError& error) {
    std::cout << "error " << error.number() << '\n';
  }
}

void useCanvas() {
  Canvas3D canvas(32, 32);
  Model3D model = canvas.create3DModel();
  model.addVertex(-1, -1, 0);
  model.addVertex(0, 1, 0, 0.5F, 1);
  model.addVertex(1, -1, 0, 1, 0);
  model.addTriangle(0, 1, 2);
  canvas.texture = canvas.createTexture(loadPng("scenes/tile.png"));
  canvas.blend = Blend::add;
  canvas.translate(0, 0, -3);
  canvas.rotateY(30);
  canvas.beginScene();
  canvas.draw3DModel(model);
  canvas.endScene();
  std::cout << "canvas " << frameHash(canvas.image()) << '\n';
  std::cout << "touches " << canvas.checkIntersection({0, 0, -3}, 1, model).has_value() << '\n';
}

void useChecks() {
  const Scene scene = Scene::load("scenes/floor.json");
  const BitmapData last = scene.render({.engine = {.kind = EngineKind::reference}});
  std::cout << "frames " << scene.frameCount() << '\n';
  std::cout << "equal " << checkImage(last, scene.renderFrame(0), {.tolerance = 1}).passed << '\n';
  std::cout << "in range " << checkRanges(scene, last, {.precision = Precision::strict}).passed << '\n';
  std::cout << "in bounds " << checkRanges("bounds", last).passed << '\n';
}

}  // namespace

int main() {
  useContext();
  useCanvas();
  useChecks();
}
