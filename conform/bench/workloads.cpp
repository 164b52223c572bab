#include "conform/bench/workloads.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "conform/bench/workload_scene.h"

namespace s3dref::conform {
namespace {

constexpr float kTurn = 6.2831853F;

const Lines kPassThrough{"mov op, va0", "mov v0, va1"};
const Lines kMoved{"add op, va0, vc0", "mov v0, va1"};

// 20 blended full-screen gradients.
void addFill(WorkloadScene& scene) {
  scene.use(scene.createProgram({"mov op, va0", "mul vt0, va1, vc0", "add v0, vt0, vc1"}, {"mov oc, v0"}));
  const Geometry quad = scene.screenQuad();
  scene.add(calls::SetBlendFactors{BlendFactor::sourceAlpha, BlendFactor::oneMinusSourceAlpha});
  scene.addFrames([&](float /*time*/) {
    for (int layer = 0; layer < 20; ++layer) {
      scene.constants(ProgramType::vertex, scene.randomNumbers(8, 0.1F, 0.5F));
      scene.draw(quad);
    }
  });
}

// 10,000 rotated, tinted, bilinear, blended 32x32 quads in 20 batches.
void addSprites(WorkloadScene& scene) {
  constexpr int kBatches = 20;
  const int perBatch = std::max(1, 5 * scene.size.objectPercent);
  const float reach = 16 * std::sqrt(2.0F);
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (int sprite = 0; sprite < kBatches * perBatch; ++sprite) {
    const std::vector<float> place = scene.randomNumbers(3, -1, 1);
    const std::vector<float> tint = scene.randomNumbers(3, 0.5F, 1);
    for (int corner = 0; corner < 4; ++corner) {
      const float angle = kTurn * (place[2] + static_cast<float>(corner) / 4);
      const int column = sprite % 8 + (corner == 1 || corner == 2 ? 1 : 0);
      const int row = sprite / 8 % 8 + corner / 2;
      vertices.insert(
          vertices.end(),
          {place[0] + 2 * reach * std::cos(angle) / static_cast<float>(scene.size.width),
           place[1] + 2 * reach * std::sin(angle) / static_cast<float>(scene.size.height),
           static_cast<float>(column) / 8, static_cast<float>(row) / 8, tint[0], tint[1], tint[2]});
    }
    for (const int corner : {0, 1, 2, 0, 2, 3}) indices.push_back(4 * sprite + corner);
  }
  const Geometry sprites = scene.geometry({2, 2, 3}, vertices, indices);
  const std::array atlases{scene.texture(256, Opacity::translucent),
                           scene.texture(256, Opacity::translucent)};
  scene.use(scene.createProgram({"add op, va0, vc0", "mov v0, va1", "mov v1, va2"},
                                {"tex ft0, v0, fs0 <2d,linear,clamp,mipnone>", "mul oc, ft0, v1"}));
  scene.add(calls::SetBlendFactors{BlendFactor::one, BlendFactor::oneMinusSourceAlpha});
  scene.addFrames([&](float time) {
    scene.constants(ProgramType::vertex, {0.02F * std::sin(time), 0.02F * std::cos(time), 0, 0});
    for (int batch = 0; batch < kBatches; ++batch) {
      scene.sample(0, atlases[batch % 2]);
      scene.draw(sprites, batch * 2 * perBatch, 2 * perBatch);
    }
  });
}

Geometry addTorus(WorkloadScene& scene, int rings, int sides) {
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (int ring = 0; ring <= rings; ++ring) {
    for (int side = 0; side <= sides; ++side) {
      const float u = static_cast<float>(ring) / static_cast<float>(rings);
      const float v = static_cast<float>(side) / static_cast<float>(sides);
      const float x = std::cos(kTurn * u);
      const float y = std::sin(kTurn * u);
      const float out = std::cos(kTurn * v);
      const float up = std::sin(kTurn * v);
      vertices.insert(vertices.end(), {x * (1 + 0.4F * out), y * (1 + 0.4F * out), 0.4F * up, x * out,
                                       y * out, up, 2 * u, v});
      if (ring == 0 || side == 0) continue;
      const int last = ring * (sides + 1) + side;
      for (const int back : {sides + 2, 1, 0, sides + 2, 0, sides + 1}) indices.push_back(last - back);
    }
  }
  return scene.geometry({3, 3, 2}, vertices, indices);
}

// 48 lit, trilinear, depth-tested tori of 10,368 triangles each, with back faces culled.
void addMesh(WorkloadScene& scene) {
  const Geometry torus = addTorus(scene, 108, 48);
  scene.sample(0, scene.texture(512, Opacity::opaque));
  scene.use(scene.createProgram(
      {"m44 op, va0, vc0", "m33 v0.xyz, va1, vc4", "mov v0.w, va1.w", "mov v1, va2"},
      {"tex ft0, v1, fs0 <2d,linear,repeat,miplinear>", "nrm ft1.xyz, v0", "dp3 ft1.x, ft1.xyz, fc0",
       "sat ft1.x, ft1.x", "mul ft1, fc1, ft1.x", "add ft1, ft1, fc2", "mul oc, ft0, ft1"}));
  scene.constants(ProgramType::fragment,
                  {-0.4F, 0.6F, -0.7F, 0, 0.9F, 0.85F, 0.8F, 0, 0.15F, 0.17F, 0.22F, 1});
  scene.add(calls::SetCulling{TriangleFace::back});
  scene.addFrames([&](float time) {
    for (int object = 0; object < (48 * scene.size.objectPercent + 99) / 100; ++object) {
      const float cosine = std::cos(time + static_cast<float>(object));
      const float sine = std::sin(time + static_cast<float>(object));
      const float x = 2.6F * (static_cast<float>(object % 8) - 3.5F);
      const float y = 2.0F * (static_cast<float>(object / 8 % 6) - 2.5F);
      const float z = 12 + static_cast<float>(object % 3);
      // A turn about x, a move, and a projection with its near plane at 1; then the turn alone.
      scene.constants(ProgramType::vertex,
                      {1.125F, 0,      0,     1.125F * x, 0,      2 * cosine, -2 * sine, 2 * y, 0, sine,
                       cosine, z - 1,  0,     sine,       cosine, z,          1,         0,     0, 0,
                       0,      cosine, -sine, 0,          0,      sine,       cosine,    0});
      scene.draw(torus);
    }
  });
}

// Adds to ft7 what the lamp at fc<lamp>, of the colour that follows it, gives a surface at v1 with normal
// ft1.
void addLamp(Lines& code, int lamp) {
  code.insert(code.end(), {fmt::format("sub ft3, fc{}, v1", lamp), "dp3 ft4.x, ft3, ft3", "rsq ft4.y, ft4.x",
                           "mul ft3.xyz, ft3, ft4.y", "add ft4.x, ft4.x, fc0.x", "dp3 ft4.y, ft3, ft1",
                           "sat ft4.y, ft4.y", "add ft3.xyz, ft3, fc1", "nrm ft3.xyz, ft3",
                           "dp3 ft4.z, ft3, ft1", "abs ft4.z, ft4.z", "pow ft4.z, ft4.z, fc0.y",
                           "add ft4.y, ft4.y, ft4.z", "div ft4.y, ft4.y, ft4.x",
                           fmt::format("mul ft5, fc{}, ft4.y", lamp + 1), "add ft7, ft7, ft5"});
}

// 8 opaque layers from back to front, normal-mapped under two lamps.
void addOverdraw(WorkloadScene& scene) {
  Lines code{"tex ft0, v0, fs0 <2d,linear,repeat,mipnone>",
             "tex ft1, v0, fs1 <2d,linear,repeat,mipnone>",
             "sub ft1.xy, ft1, fc0.x",
             "add ft1.z, ft1.z, fc1.z",
             "nrm ft1.xyz, ft1",
             "mov ft7, fc6"};
  addLamp(code, 2);
  addLamp(code, 4);
  code.insert(code.end(), {"sat ft7, ft7", "mul oc, ft0, ft7"});
  scene.use(scene.createProgram({"add op, va0, vc0", "mul v0, va1, vc1", "mov v1, va0"}, code));
  scene.sample(0, scene.texture(256, Opacity::opaque));
  scene.sample(1, scene.texture(256, Opacity::opaque));
  const Geometry quad = scene.screenQuad();
  scene.addFrames([&](float time) {
    for (int layer = 0; layer < 8; ++layer) {
      const float step = static_cast<float>(layer) / 8;
      scene.constants(ProgramType::vertex, {0.1F * step, 0.05F * step, 0.9F - 0.8F * step, 0, 5, 3, 0, 0});
      scene.constants(ProgramType::fragment,
                      {0.5F, 24,   0,    0,    0,    0,    1,           0,     std::sin(time),
                       0.3F, 0.6F, 1,    0.8F, 0.5F, 0.3F, 0,           -0.5F, std::cos(time),
                       0.6F, 1,    0.3F, 0.5F, 0.8F, 0,    0.4F * step, 0.2F,  0.3F,
                       1});
      scene.draw(quad);
    }
  });
}

// One quad of 198 instructions, 52 of them sin, cos, pow or rsq: a plane warped and lit 13 times.
void addAlu(WorkloadScene& scene) {
  constexpr int kRounds = 13;
  Lines code{"mov ft0, v0", "mov ft1, fc0.wwwx"};
  for (int round = 1; round <= kRounds; ++round) {
    const std::string own = fmt::format("fc{}", round);
    code.insert(code.end(), {"mul ft2.xy, ft0.yx, fc0.z", "add ft2.xy, ft2.xy, " + own, "sin ft2.x, ft2.x",
                             "cos ft2.y, ft2.y", "mul ft2.xy, ft2.xy, fc0.w", "add ft0.xy, ft0, ft2.xy",
                             "sub ft3, ft0, " + own, "dp3 ft4.x, ft3, ft3", "rsq ft4.x, ft4.x",
                             "mul ft4.x, ft4.x, ft3.z", "abs ft4.x, ft4.x", "pow ft4.x, ft4.x, fc0.y",
                             "mul ft5, ft4.x, " + own + ".wxyz", "abs ft5, ft5", "add ft1, ft1, ft5"});
  }
  code.emplace_back("mov oc, ft1");
  scene.use(scene.createProgram({"mov op, va0", "sub v0, va1, vc0"}, code));
  scene.constants(ProgramType::vertex, {0.5F, 0.5F, 1, 0});
  const Geometry quad = scene.screenQuad();
  scene.addFrames([&](float /*time*/) {
    std::vector<float> constants = scene.randomNumbers(4 * kRounds, -0.7F, 0.7F);
    constants.insert(constants.begin(), {1, 30, 9, 0.05F});
    scene.constants(ProgramType::fragment, constants);
    scene.draw(quad);
  });
}

Lines blurCode() {
  Lines code{"tex ft0, v0, fs0 <2d,linear>", "mul ft0, ft0, fc0.x"};
  for (int tap = 0; tap < 8; ++tap) {
    const std::string step = fmt::format("fc{}", 1 + tap / 2);
    code.insert(code.end(),
                {(tap % 2 == 0 ? "add ft1, v0, " : "sub ft1, v0, ") + step, "tex ft1, ft1, fs0 <2d,linear>",
                 "mul ft1, ft1, " + step + ".z", "add ft0, ft0, ft1"});
  }
  code.emplace_back("mov oc, ft0");
  return code;
}

Geometry addScatteredTriangles(WorkloadScene& scene, int count, float reach) {
  std::vector<float> vertices;
  std::vector<std::uint16_t> indices;
  for (int triangle = 0; triangle < count; ++triangle) {
    const std::vector<float> centre = scene.randomNumbers(2, -1, 1);
    for (int corner = 0; corner < 3; ++corner) {
      const std::vector<float> own = scene.randomNumbers(5, -1, 1);
      vertices.insert(vertices.end(), {centre[0] + reach * own[0], centre[1] + reach * own[1],
                                       std::abs(own[2]), std::abs(own[3]), std::abs(own[4])});
      indices.push_back(3 * triangle + corner);
    }
  }
  return scene.geometry({2, 3}, vertices, indices);
}

// Triangles drawn to a texture, two full-size 9-tap blur passes, and a composite through a stencil mask.
void addPostfx(WorkloadScene& scene) {
  const std::array targets{scene.screenTexture(), scene.screenTexture(), scene.screenTexture()};
  const Geometry shapes = addScatteredTriangles(scene, 400, 0.2F);
  const Geometry mask = addScatteredTriangles(scene, 24, 0.7F);
  const Geometry quad = scene.screenQuad();
  const auto flat = scene.createProgram(kMoved, {"mov oc, v0"});
  const auto blur = scene.createProgram(kPassThrough, blurCode());
  const auto copy = scene.createProgram(kPassThrough, {"tex oc, v0, fs0 <2d,linear>"});
  const auto drawWith = [&](calls::Ref<Program3D> program, TextureRef texture, const Geometry& geometry) {
    scene.use(program);
    scene.sample(0, texture);
    scene.draw(geometry);
  };
  scene.add(calls::SetDepthTest{false, CompareMode::always});
  scene.addFrames([&](float time) {
    scene.constants(ProgramType::vertex, {0.1F * std::sin(time), 0, 0, 0});
    scene.renderTo(targets[0]);
    drawWith(flat, {}, shapes);
    for (int pass = 0; pass < 2; ++pass) {
      const float dx = pass == 0 ? 1.5F / static_cast<float>(scene.size.width) : 0;
      const float dy = pass == 1 ? 1.5F / static_cast<float>(scene.size.height) : 0;
      scene.constants(ProgramType::fragment,
                      {0.2F,  0, 0,      0,      dx,    dy, 0.16F,  0,      2 * dx, 2 * dy,
                       0.12F, 0, 3 * dx, 3 * dy, 0.08F, 0,  4 * dx, 4 * dy, 0.04F,  0});
      scene.renderTo(targets[pass + 1]);
      drawWith(blur, targets[pass], quad);
    }
    scene.add(calls::SetRenderToBackBuffer{});
    scene.add(calls::SetStencilActions{TriangleFace::frontAndBack, CompareMode::always,
                                       StencilAction::incrementSaturate});
    drawWith(flat, {}, mask);
    scene.add(calls::SetStencilActions{TriangleFace::frontAndBack, CompareMode::equal});
    drawWith(copy, targets[2], quad);
    scene.add(calls::SetStencilActions{TriangleFace::frontAndBack, CompareMode::notEqual});
    drawWith(copy, targets[0], quad);
  });
}

// A quad of about 8 pixels, which vc0 moves.
Geometry addSpeck(WorkloadScene& scene) {
  const float x = 16 / static_cast<float>(scene.size.width);
  const float y = 16 / static_cast<float>(scene.size.height);
  return scene.geometry({2, 2}, {0, y, 0, 0, x, y, 1, 0, x, 0, 1, 1, 0, 0, 0, 1}, {0, 1, 2, 0, 2, 3});
}

void drawSomewhere(WorkloadScene& scene, const Geometry& geometry) {
  const std::vector<float> place = scene.randomNumbers(2, -1, 0.9F);
  scene.constants(ProgramType::vertex, {place[0], place[1], 0, 0});
  scene.draw(geometry);
}

// 2,000 draws of a small quad, with one constant changed between them.
void addDraws(WorkloadScene& scene) {
  scene.use(scene.createProgram(kMoved, {"mov oc, v0"}));
  const Geometry speck = addSpeck(scene);
  scene.addFrames([&](float /*time*/) {
    for (int draw = 0; draw < 20 * scene.size.objectPercent; ++draw) drawSomewhere(scene, speck);
  });
}

// 1,000 such draws, each with another program, texture, blend mode and colour mask than the last.
void addState(WorkloadScene& scene) {
  std::vector<calls::Ref<Program3D>> programs;
  for (const std::string swizzle : {"xyzw", "yzxw", "zxyw", "zyxw", "xxyw"})
    programs.push_back(
        scene.createProgram(kMoved, {"tex ft0, v0, fs0 <2d,linear>", "mov oc, ft0." + swizzle}));
  std::array<TextureRef, 7> textures;
  for (TextureRef& texture : textures) texture = scene.texture(8, Opacity::translucent);
  const Geometry speck = addSpeck(scene);
  scene.addFrames([&](float /*time*/) {
    for (int draw = 0; draw < 10 * scene.size.objectPercent; ++draw) {
      using enum BlendFactor;
      scene.use(programs[draw % programs.size()]);
      scene.sample(0, textures[draw % textures.size()]);
      scene.add(calls::SetBlendFactors{one, std::array{zero, one, oneMinusSourceAlpha}[draw % 3]});
      scene.add(calls::SetColorMask{true, draw % 2 == 0, true, true});
      drawSomewhere(scene, speck);
    }
  });
}

// A texture of 1 MiB and 1,024 vertices, uploaded 32 times, each time for a draw of one small quad.
void addUploads(WorkloadScene& scene) {
  constexpr int kSide = 512;
  constexpr int kVertices = 1024;
  scene.use(scene.createProgram(kMoved, {"tex oc, v0, fs0 <2d,linear>"}));
  const TextureRef texture = scene.create(calls::CreateTexture{kSide, kSide, TextureFormat::bgra, false});
  std::vector<float> vertices{0, 0.05F, 0, 0, 0.05F, 0.05F, 0.1F, 0, 0.05F, 0, 0.1F, 0.1F, 0, 0, 0, 0.1F};
  vertices.resize(std::size_t{4} * kVertices);
  const Geometry quad = scene.geometry({2, 2}, vertices, {0, 1, 2, 0, 2, 3});
  // Each is made once, and then repeated, so that the scene holds its data once.
  std::vector<scene::Call> uploads;
  for (const std::uint32_t colour : {0xFF4080C0, 0xFFC08040}) {
    const BitmapData picture(kSide, kSide, colour);
    scene.add(texture, calls::UploadBitmap{&picture});
    uploads.push_back(scene.soFar().calls.back());
  }
  scene.sample(0, texture);
  scene.addFrames([&](float /*time*/) {
    for (int turn = 0; turn < (32 * scene.size.objectPercent + 99) / 100; ++turn) {
      scene.repeat(uploads[turn % uploads.size()]);
      scene.add(quad.vertices, calls::UploadVertexBytes{calls::bytesOf<float>(vertices), 0, 0, kVertices});
      drawSomewhere(scene, quad);
    }
  });
}

// One quad that reads four large textures, bilinearly and at a slant.
void addTexturing(WorkloadScene& scene) {
  Lines code{"mov ft1, fc0.w"};
  for (int slot = 0; slot < 4; ++slot) {
    scene.sample(slot, scene.texture(1024, Opacity::opaque));
    code.insert(code.end(), {fmt::format("tex ft0, v0, fs{} <2d,linear,repeat,mipnone>", slot),
                             "mul ft0, ft0, fc0.x", "add ft1, ft1, ft0"});
  }
  code.emplace_back("mov oc, ft1");
  scene.use(scene.createProgram(
      {"mov op, va0", "mul vt0, va1.x, vc0", "mul vt1, va1.y, vc1", "add v0, vt0, vt1"}, code));
  scene.constants(ProgramType::fragment, {0.25F, 0, 0, 0});
  const Geometry quad = scene.screenQuad();
  scene.addFrames([&](float time) {
    const float cosine = std::cos(time + 0.2F);
    const float sine = std::sin(time + 0.2F);
    scene.constants(ProgramType::vertex,
                    {1.6F * cosine, 1.6F * sine, 0, 0, -0.9F * sine, 0.9F * cosine, 0, 0});
    scene.draw(quad);
  });
}

// 100 passes, each of which clears a 256x256 texture and copies the last one into it.
void addTargets(WorkloadScene& scene) {
  std::array<TextureRef, 4> targets;
  for (TextureRef& target : targets)
    target = scene.create(calls::CreateTexture{256, 256, TextureFormat::bgra, true});
  const TextureRef start = scene.texture(256, Opacity::opaque);
  scene.use(scene.createProgram(kPassThrough, {"tex ft0, v0, fs0 <2d,nearest>", "mov oc, ft0.yzxw"}));
  const Geometry quad = scene.screenQuad();
  scene.addFrames([&](float /*time*/) {
    scene.sample(0, start);
    for (int pass = 0; pass < scene.size.objectPercent; ++pass) {
      scene.renderTo(targets[pass % targets.size()]);
      scene.draw(quad);
      scene.sample(0, targets[pass % targets.size()]);
    }
    scene.add(calls::SetRenderToBackBuffer{});
    scene.add(calls::Clear{});
    scene.draw(quad);
  });
}

struct WorkloadRecipe {
  void (*add)(WorkloadScene&);
  bool needsDepthStencil = false;
};

const std::map<std::string_view, WorkloadRecipe> kWorkloadRecipes{{"alu", {addAlu}},
                                                                  {"draws", {addDraws}},
                                                                  {"fill", {addFill}},
                                                                  {"mesh", {addMesh, true}},
                                                                  {"overdraw", {addOverdraw, true}},
                                                                  {"postfx", {addPostfx, true}},
                                                                  {"sprites", {addSprites}},
                                                                  {"state", {addState}},
                                                                  {"targets", {addTargets}},
                                                                  {"texturing", {addTexturing}},
                                                                  {"uploads", {addUploads}}};

}  // namespace

std::vector<std::string> workloadNames() {
  std::vector<std::string> names;
  names.reserve(kWorkloadRecipes.size());
  for (const auto& recipe : kWorkloadRecipes) names.emplace_back(recipe.first);
  return names;
}

scene::Script workloadScript(std::string_view name, const WorkloadSize& size) {
  const WorkloadRecipe& recipe = kWorkloadRecipes.at(name);
  WorkloadScene scene(name, size);
  scene.add(calls::ConfigureBackBuffer{size.width, size.height, 0, recipe.needsDepthStencil});
  recipe.add(scene);
  scene::Script script = std::move(scene).build();
  script.name = name;
  return script;
}

}  // namespace s3dref::conform
