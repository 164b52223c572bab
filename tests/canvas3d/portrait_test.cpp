#include "canvas3d/portrait.h"

#include <gmock/gmock.h>

#include "base/image/image_file.h"
#include "base/os/files.h"
#include "tests/support/paths.h"

namespace s3dref::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ModelPortrait : public testing::Test {
 protected:
  static constexpr int kFacing = 220;  // the grey of a white face that is seen head on

  BitmapData draw(const std::string& obj) {
    writeFile(folder_ / "m.obj", obj);
    return canvas3d::drawPortrait({folder_ / "m.obj", {}, 64, 64, 0, 0, {}, [&](const std::string& line) {
                                     warnings_.push_back(line);
                                   }});
  }

  BitmapData drawWith(const std::string& mtl, const std::string& faces = "usemtl a\nf 1/1 2/2 3/3 4/4") {
    writeFile(folder_ / "my lib.mtl", mtl);
    return draw("mtllib my lib.mtl\n" + square_ + "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n" + faces);
  }

  const std::string square_ = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";
  ScratchFolder folder_;
  std::vector<std::string> warnings_;
};

MATCHER_P3(IsRgb, red, green, blue, "") {
  const auto near = [&](int shift, int level) {
    return std::abs(static_cast<int>(arg >> shift & 255) - level) <= 2;
  };
  return near(16, red) && near(8, green) && near(0, blue);
}

TEST_F(ModelPortrait, ExportersHabitsChangeNothing) {
  const BitmapData plain = draw(square_ + "f 1 2 3 4");
  EXPECT_THAT(plain.at(32, 32), IsRgb(kFacing, kFacing, kFacing));
  for (const std::string& obj : {
           square_ + "# from C:\\models\\\nf 1 2 \\ \r\n 3\\\n4",
           square_ + "vt nan nan\nvt -1.#IND\nf 1/1 2/2 3/3 4/-9",
           square_ + "vn 0 0 0\nvn nan 0 0\nusemtl (null)\nf 1//1 2//2 3//3 4",
           std::string("v 431000.1 5412000.1 8\nv 431000.4 5412000.1 8\nv 431000.4 5412000.4 8\n"
                       "v 431000.1 5412000.4 8\nf 1 2 3 4"),
       }) {
    EXPECT_TRUE(draw(obj) == plain) << obj;
  }
  EXPECT_THAT(warnings_, ElementsAre());
}

TEST_F(ModelPortrait, ShadesByTheFilesNormals) {
  const BitmapData image = draw(square_ + "vn -4.8 3.6 8\nvn 0.6 0.8 0\nf 1//1 2//2 3//2 4//1");
  EXPECT_THAT(image.at(32, 32), IsRgb(165, 165, 165));  // about half way from 255 to 80
  EXPECT_GT(image.at(14, 32) & 255, 235);
}

TEST_F(ModelPortrait, EachMaterialHasItsColourAsAScreenShowsIt) {
  const BitmapData image = drawWith("newmtl a\nKd 1 0.214 0\r\nNEWMTL Material #2\n\tkd 0\nKe 0 0 1\n",
                                    "usemtl a\nf 1 2 3\no other\nusemtl Material #2\nf 1 3 4");
  EXPECT_THAT(image.at(44, 44), IsRgb(kFacing, kFacing / 2, 0));
  EXPECT_THAT(image.at(20, 20), IsRgb(0, 0, 255));
  EXPECT_THAT(draw("v 0 0 0 0 1 0\nv 1 0 0 0 1 0\nv 1 1 0 0 1 0\nf 1 2 3").at(44, 44), IsRgb(0, kFacing, 0));
}

TEST_F(ModelPortrait, AMaterialCarriesOverToTheNextObjectUnlessBlenderWroteIt) {
  writeFile(folder_ / "m.mtl", "newmtl a\nKd 1 0 0");
  const std::string obj = "mtllib m.mtl\n" + square_ + "o one\nusemtl a\nf 1 2 3\no two\nf 1 3 4";
  EXPECT_THAT(draw(obj).at(20, 20), IsRgb(kFacing, 0, 0));
  EXPECT_THAT(draw("# Blender 3.4.1\n" + obj).at(20, 20), IsRgb(kFacing, kFacing, kFacing));
}

TEST_F(ModelPortrait, FindsATextureAndHeedsItsOptions) {
  BitmapData palette(3, 3, 0xFF000000);
  palette.at(2, 0) = 0x00FF0000;
  writePng(folder_ / "Maps/old  wood.png", palette);
  for (const std::string name :
       {"Maps/old  wood.png", R"(C:\Users\me\maps\OLD  wood.png)", "\"Maps\\old  wood.png\""}) {
    const BitmapData image = drawWith("newmtl a\nKd 0 1 0\nmap_Kd -s 0 0 -o 0.8333 0.8333 0 -bm 1 " + name);
    EXPECT_GT(image.at(20, 40) >> 16 & 255, kFacing - 10) << name;
    EXPECT_EQ(image.at(20, 40) & 0xFFFF, 0) << name;
  }
  writeFile(folder_ / "two.jpg", readFile("tests/base/images/two.jpg"));
  EXPECT_THAT(drawWith("newmtl a\nmap_Kd two.jpg").at(20, 32), IsRgb(166, 28, 14));
  EXPECT_THAT(drawWith("newmtl a\nmap_Kd -o 0.5 two.jpg").at(20, 32), IsRgb(14, 55, 193));
  EXPECT_THAT(drawWith("newmtl a\nmap_Kd -clamp on -o 1 two.jpg").at(20, 32), IsRgb(14, 55, 193));
  EXPECT_THAT(drawWith("newmtl a\nmap_Kd two.jpg\nmap_d two.jpg").at(20, 32), IsRgb(166, 28, 14));
  EXPECT_THAT(warnings_, ElementsAre());
}

TEST_F(ModelPortrait, SeesThroughCutOutsAndGlassInAnyOrder) {
  BitmapData leaf(32, 1, 0xFF00FF00);
  for (int x = 0; x < 16; ++x) leaf.at(x, 0) = 0x0000FF00;
  writePng(folder_ / "leaf.png", leaf);
  const BitmapData cut = drawWith("newmtl a\nmap_Kd leaf.png\nmap_d leaf.png");
  EXPECT_EQ(cut.at(20, 32), cut.at(0, 0));
  EXPECT_THAT(cut.at(44, 32), IsRgb(0, kFacing, 0));
  const BitmapData glass =
      drawWith("newmtl near\nKd 1 0 0\nd 0.5\nnewmtl far\nKd 0 0 1\nTr 0.5",
               "usemtl near\nf 1 2 3\nv 0 0 -.1\nv 1 0 -.1\nv 1 1 -.1\nusemtl far\nf 5 6 7");
  EXPECT_THAT(glass.at(40, 40), IsRgb(116, 7, 64));
}

TEST_F(ModelPortrait, SaysWhatIsMissingOrWrong) {
  draw("mtllib gone.mtl\n" + square_ + "usemtl a\nf 1 2 3");
  drawWith("newmtl b");
  EXPECT_THAT(drawWith("newmtl a\nKd 1 0 0\nmap_Kd gone.png").at(32, 32), IsRgb(kFacing, 0, 0));
  EXPECT_THAT(warnings_, ElementsAre(HasSubstr("m.obj: cannot find the MTL file 'gone.mtl'"),
                                     HasSubstr("m.obj: no MTL file defines the material 'a'"),
                                     HasSubstr("my lib.mtl: cannot find the texture 'gone.png'")));
  EXPECT_THAT([&] { drawWith("newmtl a\nKd 0,5 0 0"); },
              testing::ThrowsMessage<FileError>(HasSubstr("my lib.mtl:2: expected a finite number")));
  writePng(folder_ / "t.png", BitmapData(1, 1));
  const std::string mtl = "newmtl a\nmap_Kd t.png\nnewmtl b";
  EXPECT_NO_THROW(drawWith(mtl, "vt nan 0\nusemtl a\nf 1/1 2/2 3/3\nusemtl b\nf 1/5 3/3 4/4"));
  EXPECT_THAT([&] { drawWith(mtl, "vt nan 0\nusemtl a\nf 1/5 2/2 3/3"); },
              testing::ThrowsMessage<FileError>(HasSubstr("m.obj:10: expected a finite number")));
}

}  // namespace
}  // namespace s3dref::test
