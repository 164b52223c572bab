#include <gmock/gmock.h>

#include <algorithm>

#include "base/os/files.h"
#include "s3dref/model3d.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

Model3D loadModelText(const std::string& name, std::string_view text) {
  const ScratchFolder folder;
  writeFile(folder / name, text);
  return Model3D::load(folder / name);
}

TEST(ModelFiles, ObjAndXmlGiveTheSameModelAsPeopleSaveThem) {
  const std::vector<ModelVertex> vertices = {
      {0.1F, 0, -1e-3F, 0, 1}, {1, 0, 0, 1, 0.75F}, {1, 1, 0, 1, 0.75F}, {0, 1, 0, 0, 1}};
  const std::vector<Model3D::Triangle> triangles = {{0, 1, 2}, {0, 2, 3}};
  const Model3D obj =
      loadModelText("A.OBJ",
                    "\xEF\xBB\xBFv .1 1e-60 -1E-3\r\nmtllib none.mtl\r\n\r\n  v +1 0 0 1\r\nv\t1 1 0\r\n"
                    "v 0 1 0 # last\r\nvt 1 0.25\r\nvn 0 0 1\r\ng side\r\nf 1//1 2/1/1 -2/-1 4 # quad");
  const Model3D xml = loadModelText("a.xml", R"(<model><vertex x="0.1" y="0" z=" -1e-3 " t="1"/><!-- c -->
      <vertex x="1" y="0" z="0" s="1" t=".75"/><vertex x="1" y="1" z="0" s="1" t=".75"/>
      <triangle a="0" b="1" c="2"/><vertex z='0' y='1' x='0' t='1'></vertex><triangle a="0" b="2" c="3"/></model>)");
  for (const Model3D& model : {obj, xml}) {
    EXPECT_TRUE(std::ranges::equal(model.vertices(), vertices));
    EXPECT_TRUE(std::ranges::equal(model.triangles(), triangles));
  }
}

TEST(ModelFiles, ErrorsNameTheLineAndTheCause) {
  const std::array<std::string, 3> cases[] = {
      {"m.obj", "v 0 0 0\r\n\r\nv 1,5 0 0", "m.obj:3: expected a finite number, but found '1,5'"},
      {"m.obj", "v 0 nan 0", "m.obj:1: expected a finite number"},
      {"m.obj", "\nv 0 0", "m.obj:2: expected 3 coordinates, but found 2"},
      {"m.obj", "v 0 0 0\nf 1 1 2", "m.obj:2: there is no vertex 2"},
      {"m.obj", "v 0 0 0\nf 1 1 -2", "m.obj:2: there is no vertex -2"},
      {"m.obj", "v 0 \\\r0 0\rf 1 \\\r1 2", "m.obj:3: there is no vertex 2"},
      {"m.obj", "v 0 0 0\nf 1 1/x 1", "m.obj:2: expected a vertex index, but found 'x'"},
      {"m.obj", "v 0 0 0\nf 1 1 4294967297", "m.obj:2: expected a vertex index"},
      {"m.obj", "v 0 0 0\nf 1 1", "m.obj:2: a face needs 3 corners"},
      {"m.obj", std::string("\xFF\xFEv\0", 4), "m.obj: this is not UTF-8"},
      {"m.xml", "<model>\r\n\r\n<vertex x=1/>", "m.xml:3: this is not XML"},
      {"m.xml", "", "m.xml:1: this is not XML"},
      {"m.xml", "\n<mesh/>", "m.xml:2: expected <model>"},
      {"m.xml", "<model/>\n<model/>", "m.xml:2: nothing may follow"},
      {"m.xml", "<model>\n<vertx/></model>", "m.xml:2: unknown element 'vertx'; did you mean 'vertex'?"},
      {"m.xml", "<model>\n\n1 2 3</model>", "m.xml:3: text has no place"},
      {"m.xml", "<model>\r\n<vertex x='1' y='2'/></model>", "m.xml:2: <vertex> needs the attribute 'z'"},
      {"m.xml", "<model><vertex u='1'/></model>", "m.xml:1: unknown attribute 'u'"},
      {"m.xml", "<model><vertex x='1' x='1'/></model>", "m.xml:1: the attribute 'x' is given twice"},
      {"m.xml", "<model>\n<triangle a='0' b='0' c='0'/></model>", "m.xml:2: there is no vertex 0"},
      {"m.stl", "", "m.stl: a model's name must end in .xml or .obj"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { loadModelText(entry[0], entry[1]); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(entry[2])));
  }
}

}  // namespace
}  // namespace s3dref::test
