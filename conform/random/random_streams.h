#pragma once

#include <string>
#include <vector>

#include "conform/random/random_mesh.h"
#include "conform/random/random_program.h"
#include "scene/model/script_builder.h"

namespace s3dref::conform {

// The buffers that feed a mesh to a program, in random formats and layouts.
class RandomStreams {
 public:
  static constexpr int kMostInstances = 5;

  // Creates, fills and binds them.
  RandomStreams(Dice& dice, scene::ScriptBuilder& scene, ProgramPlan plan, const RandomProgram& program,
                RandomMesh mesh);

  void draw();
  // With no range given.
  void drawAll();
  // Changes part of a buffer, which must not affect the draws before.
  void uploadMore();
  // Spoils any run of indices in an upload of them all, and mends it in an upload of its own.
  void mendIndices();
  // Binds a new buffer in the place of one, which is then disposed of.
  void replaceBuffer();
  void unbind();

 private:
  struct Stream {
    int attribute = 0;
    int offset = 0;
    int floatCount = 0;  // 0 for bytes4
  };

  struct Buffer {
    calls::Ref<VertexBuffer3D> id;
    bool perInstance = false;
    int stride = 0;
    std::vector<Stream> streams;
  };

  void addStream(int attribute, bool perInstance);
  void createAndBind(Buffer& buffer);
  int elementCount(const Buffer& buffer) const;
  float value(const Stream& stream, int element, int component);
  void upload(const Buffer& buffer, int first, int count);
  void uploadIndices(int first);

  Dice& dice_;
  scene::ScriptBuilder& scene_;
  ProgramPlan plan_;
  RandomMesh mesh_;
  std::vector<Buffer> buffers_;
  calls::Ref<IndexBuffer3D> indexBuffer_;
};

}  // namespace s3dref::conform
