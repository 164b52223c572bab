#include <cmath>

#include "agal_vm/opcodes.h"
#include "tests/rasterizer/easel.h"

// Each answer is worked out from the opcode's definition, and read back through a half-float target.
namespace s3dref::raster {
namespace {

constexpr float kInf = INFINITY;
constexpr float kNan = NAN;

// a is in ft1 and b in ft2, followed by three more rows; the result goes to ft0, which starts as 9s.
struct OpcodeCase {
  const char* code;
  Vec4 a;
  Vec4 b;
  Vec4 expected;
};

// clang-format off
const std::vector<OpcodeCase> kOpcodeCases = {
    {"mov ft0.yzw, ft1.xyzz", {1, 2, 3, 4}, {}, {9, 2, 3, 3}},
    {"mov ft0.y, ft1", {1, 2, 3, 4}, {}, {9, 2, 9, 9}},
    {"mov ft0, ft1 | rcp ft0, ft0.wzyx", {1, 2, 4, 8}, {}, {0.125, 0.25, 0.5, 1}},
    {"add ft0, ft1, ft2", {1, -2, kInf, 0.5}, {2, 2, -kInf, 0.25}, {3, 0, kNan, 0.75}},
    {"sub ft0, ft1, ft2", {1, -2, 5, 0.5}, {2, 2, kInf, 0.25}, {-1, -4, -kInf, 0.25}},
    {"mul ft0, ft1, ft2", {3, -2, 0, 0x1p-140F}, {2, 2, kInf, 0x1p127F}, {6, -4, kNan, 0x1p-13F}},
    {"div ft0, ft1, ft2", {3, 1, -1, 0}, {2, 0, 0, 0}, {1.5, kInf, -kInf, kNan}},
    {"rcp ft0, ft1", {4, -0.5, 0, kInf}, {}, {0.25, -2, kInf, 0}},
    {"min ft0, ft1, ft2", {1, 5, kNan, 3}, {2, -2, 7, kNan}, {1, -2, 7, 3}},
    {"max ft0, ft1, ft2", {1, 5, kNan, 3}, {2, -2, 7, kNan}, {2, 5, 7, 3}},
    {"frc ft0, ft1", {2.75, -0.25, -1e-10F, 1e20F}, {}, {0.75, 0.75, 1, 0}},
    {"frc ft0, ft1 | rcp ft0, ft0", {-0.F, 0, -1, 1}, {}, {kInf, kInf, kInf, kInf}},
    {"sqt ft0, ft1", {9, 0.25, 0, -1}, {}, {3, 0.5, 0, kNan}},
    {"rsq ft0, ft1", {4, 0.0625, 0, -1}, {}, {0.5, 4, kInf, kNan}},
    {"pow ft0, ft1, ft2", {2, -2, 0, 0}, {10, 3, 0, -1}, {1024, 8, kNan, kInf}},
    {"pow ft0, ft1, ft2", {9, 0, 5, 0.25}, {0.5, 3, 0, -1.5}, {3, 0, 1, 8}},
    {"log ft0, ft1", {8, 10, 0, -1}, {}, {3, 3.321928F, -kInf, kNan}},
    {"exp ft0, ft1", {3, -0.5, -kInf, kNan}, {}, {8, 0.707107F, 0, kNan}},
    {"nrm ft0.xyz, ft1", {2, -3, 6, 100}, {}, {2.F / 7, -3.F / 7, 6.F / 7, 9}},
    {"nrm ft0.xyz, ft1", {0, 0, 0, 1}, {}, {kNan, kNan, kNan, 9}},
    {"sin ft0, ft1", {0.5235988F, -2, 1e6, kInf}, {}, {0.5, -0.909297F, -0.349994F, kNan}},
    {"cos ft0, ft1", {1.0471976F, -2, 1e6, 0}, {}, {0.5, -0.416147F, 0.936752F, 1}},
    {"crs ft0.xyz, ft1, ft2", {1, 2, 3, 0}, {4, 5, 7, 0}, {-1, 5, -3, 9}},
    {"dp3 ft0, ft1, ft2", {1, 2, 3, 4}, {5, 6, 7, 8}, {38, 38, 38, 38}},
    {"dp4 ft0.xw, ft1, ft2", {1, 2, 3, 4}, {5, 6, 7, 8}, {70, 9, 9, 70}},
    // Sums run from the left, and a product is rounded before it is added.
    {"dp4 ft0, ft1, ft2", {0x1p24F, 1, -0x1p24F, 3}, {1, 1, 1, 1}, {3, 3, 3, 3}},
    {"mul ft0, ft1, ft1 | add ft0, ft0, ft2", {4097, 0, 0, 0}, {-16785408, 0, 0, 0}, {0, 0, 0, 0}},
    {"abs ft0, ft1", {-1, 2, -kInf, 0}, {}, {1, 2, kInf, 0}},
    {"neg ft0, ft1 | rcp ft0.w, ft0", {-1, 2, kInf, 0}, {}, {1, -2, -kInf, -kInf}},
    {"sat ft0, ft1", {-1, 0.25, 7, kNan}, {}, {0, 0.25, 1, 0}},
    {"m33 ft0.xyz, ft1, ft2", {1, 2, 3, 4}, {5, 6, 7, 8}, {38, 2, 3, 9}},
    {"m34 ft0.xyz, ft1, ft2", {1, 2, 3, 4}, {5, 6, 7, 8}, {70, 6, 11, 9}},
    {"m44 ft0, ft1, ft2", {1, 2, 3, 4}, {5, 6, 7, 8}, {70, 6, 11, -1}},
    {"sge ft0, ft1, ft2", {1, 2, 3, kNan}, {2, 2, 2, 2}, {0, 1, 1, 0}},
    {"slt ft0, ft1, ft2", {1, 2, 3, kNan}, {2, 2, 2, 2}, {1, 0, 0, 0}},
    {"seq ft0, ft1, ft2", {1, 2, -0.F, kNan}, {2, 2, 0, kNan}, {0, 1, 1, 0}},
    {"sne ft0, ft1, ft2", {1, 2, -0.F, kNan}, {2, 2, 0, kNan}, {1, 0, 0, 1}},
    {"ife ft1.x, ft2.x | mov ft0.x, ft1 | eif | ife ft1.y, ft2.y | mov ft0.y, ft1 | eif", {1, 2}, {1, 3}, {1, 9, 9, 9}},
    {"ine ft1.x, ft2.x | mov ft0.x, ft1 | eif | ine ft1.y, ft2.y | mov ft0.y, ft1 | eif", {1, 2}, {1, kNan}, {9, 2, 9, 9}},
    {"ifg ft1.x, ft2.x | mov ft0.x, ft1 | eif | ifg ft1.y, ft2.y | mov ft0.y, ft1 | eif", {1, 2}, {1, 1}, {9, 2, 9, 9}},
    {"ifl ft1.x, ft2.x | mov ft0.x, ft1 | els | ifl ft1.y, ft2.y | mov ft0.y, ft1 | els | mov ft0.z, ft1 | eif | eif",
     {1, 2, 3}, {1, 5}, {9, 2, 9, 9}},
    {"kil ft1.x", {-1e-30F}, {}, {0, 0, 0, 0}},
    {"kil ft1.x | kil ft1.y | kil ft1.z", {0, -0.F, kNan}, {}, {9, 9, 9, 9}},
    {"ifl ft1.y, ft2.y | kil ft1.x | eif", {-1, 1}, {0, 0}, {9, 9, 9, 9}},
    // v0 is (x, y, 1, 1) in pixels, and the top left pixel is read: x * y grows by 0.5 in its row and column.
    {"mul ft1, v0.xyxz, v0.zzyz | ddx ft0, ft1", {}, {}, {1, 0, 0.5, 0}},
    {"mul ft1, v0.xyxz, v0.zzyz | ddy ft0, ft1", {}, {}, {0, 1, 0.5, 0}},
    {"tex ft0, ft1, fs0 <2d>", {0.75, 0.25}, {}, {0.2F, 0.4F, 0.6F, 1}},
};
// clang-format on

void expectColour(const Vec4& actual, const Vec4& expected) {
  for (int c = 0; c < 4; ++c) {
    if (std::isfinite(expected[c])) {
      EXPECT_NEAR(actual[c], expected[c], std::fabs(expected[c]) * 0x1p-10F) << "component " << c;
    } else {
      EXPECT_TRUE(std::isnan(expected[c]) ? std::isnan(actual[c]) : actual[c] == expected[c])
          << "component " << c;
    }
  }
}

using Opcodes = EveryEngine;
INSTANTIATE_TEST_SUITE_P(, Opcodes, testing::ValuesIn(everyEngine()));

// The fast engine works on constants once for the draw, so each case also runs on varying operands.
TEST_P(Opcodes, GiveTheirDefinedResults) {
  for (const std::string operands :
       {"mov ft1, fc0 | mov ft2, fc1", "mul ft1, fc0, v0.w | mov ft2, fc1",
        "mov ft1, fc0 | mul ft2, fc1, v0.w", "mul ft1, fc0, v0.w | mul ft2, fc1, v0.w"}) {
    for (const OpcodeCase& test : kOpcodeCases) {
      const std::string code = operands + " | mov ft3, fc2 | mov ft4, fc3 | mov ft5, fc4 | mov ft0, fc5 | " +
                               test.code + " | mov oc, ft0";
      SCOPED_TRACE(code);
      Easel easel(GetParam(), 4, 4, TexelFormat::rgbaHalf);
      easel.use(code);
      easel.bind(2, 2, {{0, 0xFF336699, 0, 0}}, {});
      easel.draw.fragmentConstants = {test.a,       test.b,        {0, 1, 0, 1},
                                      {0, 0, 1, 2}, {-1, 0, 0, 0}, {9, 9, 9, 9}};
      easel.cover(0, {0, 0, 1, 1}, {4, 0}, {0, 4});
      expectColour(easel.halves(), test.expected);
    }
  }
}

TEST(OpcodeCases, CoverEveryFragmentOpcode) {
  std::string all;
  for (const OpcodeCase& test : kOpcodeCases) all += std::string("| ") + test.code + " ";
  for (const agal::OpcodeInfo& info : agal::kOpcodes) {
    if (info.has(agal::notImplemented) || info.has(agal::vertexOnly)) continue;
    EXPECT_NE(all.find("| " + std::string(info.name) + " "), std::string::npos) << info.name;
  }
}

TEST_P(Opcodes, IndirectReadsRoundToEvenAndGiveZerosOutOfRange) {
  const std::vector<std::pair<float, float>> indexAndValue = {
      {0, 3}, {1.4F, 4}, {0.5, 3}, {1.5, 5}, {-2, 1}, {-3, 0}, {247, 250}, {248, 0}, {kNan, 0}};
  for (const auto& [index, value] : indexAndValue) {
    Easel easel(GetParam(), 2, 2, TexelFormat::rgbaHalf);
    easel.use("mov oc, v0", "mov op, va0 | mov v0, vc[va1.y+2].wzyx");
    for (int i = 0; i < 250; ++i) easel.draw.vertexConstants.push_back({0, 0, 0, static_cast<float>(i + 1)});
    easel.cover(0, {0, index});
    EXPECT_EQ(easel.halves()[0], value) << index;
  }
}

TEST_P(Opcodes, VertexTextureFetchTakesItsLevelFromTheBias) {
  Easel easel(GetParam(), 2, 2);
  easel.bind(2, 2, {{1, 2, 3, 4}, {5}}, {.mipFilter = MipFilter::mipnearest});
  easel.use("mov oc, v0", "mov op, va0 | tld v0, va1, vs0 <2d,mipnearest>");
  easel.cover(0, {0.25, 0.75});
  EXPECT_EQ(easel.pixels()[0], 3);
  easel.use("mov oc, v0", "mov op, va0 | tld v0, va1, vs0 <2d,mipnearest,1>");
  easel.cover(0, {0.25, 0.75});
  EXPECT_EQ(easel.pixels()[0], 5);
}

}  // namespace
}  // namespace s3dref::raster
