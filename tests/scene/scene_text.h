#pragma once

#include <string>

#include "s3dref/scene.h"

// Pieces from which tests write small scenes. Each piece is calls that end in a comma.
namespace s3dref::test {

// A 32x32 back buffer, and the quad "quad" over all of it, with the indices "faces".
inline const std::string kQuadSetUp = R"(
  {"call": "configureBackBuffer", "args": [32, 32, 0]},
  {"call": "createVertexBuffer", "args": [4, 2], "id": "quad"},
  {"on": "quad", "call": "uploadFromVector", "args": [[-1,-1, -1,1, 1,1, 1,-1], 0, 4]},
  {"call": "createIndexBuffer", "args": [6], "id": "faces"},
  {"on": "faces", "call": "uploadFromVector", "args": [[0,1,2, 2,3,0], 0, 6]},
  {"call": "setVertexBufferAt", "args": [0, {"ref": "quad"}, 0, "float2"]},
  {"call": "clear"},)";
inline const std::string kDrawQuad = R"({"call": "drawTriangles", "args": [{"ref": "faces"}]},)";

// Three calls that select the program "shader". Instructions are separated by |.
inline std::string useProgram(const std::string& fragment,
                              const std::string& vertex = "mov op, va0 | mov v0, va0", int version = 1) {
  const std::string tail = R"(", "version": )" + std::to_string(version) + "}";
  return R"({"call": "createProgram", "id": "shader"},
            {"on": "shader", "call": "upload", "args": [{"type": "vertex", "agal": ")" +
         vertex + tail + R"(, {"type": "fragment", "agal": ")" + fragment + tail + R"(]},
            {"call": "setProgram", "args": [{"ref": "shader"}]},)";
}

inline std::string fragmentConstants(const std::string& numbers) {
  return R"({"call": "setProgramConstantsFromVector", "args": ["fragment", 0, [)" + numbers + "]]},";
}

// The calls, and then a present. `settings` are top-level keys that end in a comma.
inline std::string sceneOf(const std::string& calls, const std::string& settings = "") {
  return R"({"stage3d": 1, )" + settings + R"("calls": [)" + calls + R"({"call": "present"}]})";
}

template <class Action>
std::string sceneErrorOf(Action action) {
  try {
    action();
  } catch (const SceneError& error) {
    return error.what();
  }
  return "no error";
}

}  // namespace s3dref::test
