#include <fmt/format.h>

#include "canvas3d/model/material_library.h"
#include "canvas3d/model/model_file.h"
#include "tests/fuzz/target.h"

namespace s3dref::fuzz {
namespace {

Outcome runModel(std::string_view input) try {
  if (input.starts_with("newmtl"))
    return fmt::format("{} materials", canvas3d::parseMaterialLibrary(input).size());
  const Model3D model =
      (input.starts_with('<') ? canvas3d::parseXmlModel(input) : canvas3d::parseObjModel(input)).toModel3D();
  for (const Model3D::Triangle& triangle : model.triangles()) {
    for (const int corner : triangle)
      require(corner >= 0 && corner < std::ssize(model.vertices()), "a triangle's corners exist");
  }
  return fmt::format("{} triangles", model.triangles().size());
} catch (const canvas3d::ModelError&) {
  return std::nullopt;
}

Seeds modelSeeds() {
  Seeds seeds = {
      {"# a square\r\nmtllib a.mtl\no square\ng a b\nusemtl red\nv 0 0 0\nv 1 0 0 1\nv +1 1e0 0\nv -.5 1 0\n"
       "vt 0 0\nvt 1\nvn 0 0 1\ns 1\nf 1/1/1 2/2/1 3//1 -1/-1\nl 1 2\np 1\n",
       "2 triangles"},
      {"v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0 1 0 0\nv 2 0 0\nvt nan\nf 1/1 2 3 \\\n4 5 6\nf 1 4 2 6 3 "
       "5\n",
       "([5-9]|[1-9][0-9]) triangles"},  // four, and those of a face that crosses itself
      {"newmtl a b\nKd 1 0.5 0\nKe 1\nd 0.5\nTr 0\nmap_Kd -s 2 2 -o 1 -clamp on a b.png\nmap_d a.png\n",
       "1 materials"}};
  for (const std::string& file : filesIn("examples/canvas", ".xml", 4096))
    seeds.push_back({file, fmt::format("{} triangles", occurrences(file, "<triangle "))});
  return seeds;
}

const Registration kModel("model", {runModel, modelSeeds, Form::text});

}  // namespace
}  // namespace s3dref::fuzz
