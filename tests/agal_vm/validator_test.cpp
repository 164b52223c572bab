#include "agal_vm/validation/validator.h"

#include <gtest/gtest.h>

#include "agal_vm/bytecode.h"
#include "agal_vm/usage.h"
#include "s3dref/agal.h"

namespace s3dref::agal {
namespace {

using Bytecode = std::vector<std::uint8_t>;

constexpr const char* kPlainVertex = "mov op, va0 | mov v0, va1";
constexpr const char* kPlainFragment = "mov oc, v0";
constexpr int kAccepted = 0;

// Assembled as the newest version and then relabelled, so that the assembler refuses nothing.
Bytecode unchecked(ProgramType type, const std::string& source, int version) {
  Bytecode bytecode = assembleAgal(type, source, {4, AgalDialect::strict, true}).bytecode;
  bytecode[1] = static_cast<std::uint8_t>(version);
  return bytecode;
}

Bytecode vertexCode(const std::string& source = kPlainVertex, int version = 2) {
  return unchecked(ProgramType::vertex, source, version);
}

Bytecode fragmentCode(const std::string& source = kPlainFragment, int version = 2) {
  return unchecked(ProgramType::fragment, source, version);
}

Bytecode patched(Bytecode bytecode, std::size_t offset, int value) {
  bytecode[offset] = static_cast<std::uint8_t>(value);
  return bytecode;
}

int errorOf(const Bytecode& vertex, const Bytecode& fragment, Profile profile = Profile::enhanced) {
  try {
    validate(vertex, fragment, profile);
    return kAccepted;
  } catch (const Rejection& rejection) {
    return rejection.number;
  }
}

std::string messageOf(const Bytecode& vertex, const Bytecode& fragment) {
  try {
    validate(vertex, fragment, Profile::enhanced);
    return "";
  } catch (const Rejection& rejection) {
    return rejection.what();
  }
}

std::string repeated(const std::string& instruction, int count) {
  std::string text;
  for (int i = 0; i < count; ++i) text += instruction + '\n';
  return text;
}

struct TextCase {
  int error;
  std::string source;
  int version = 2;
  Profile profile = Profile::enhanced;
};

TEST(AgalValidator, JudgesVertexPrograms) {
  const std::vector<TextCase> cases{
      {3621, "sgn op, va0"},
      {3625, "add op, vc0, vc1"},
      {3625, "add op, vc[va0.x], vc[va0.y]"},
      {3625, "rcp op, vc0"},
      {3628, "m33 op, va0, vc0"},
      {3628, "nrm vt0.xy, va0"},
      {3632, "mov op, va0"},
      {3633, "mov op, va0 | mov v0, va0 | mov v1.xyz, va0"},
      {3635, "mov op.xyz, va0 | mov v0, va0"},
      {3637, "tld vt0, va0, vs0 <2d>", 3},
      {3641, "tld vt0, vc[va0.x], vs0 <2d>", 4},
      {3642, "mov op, vc[v0.x]"},
      {3642, "mov op, vc[iid.x]", 2},
      {3644, "mov v0, va0 | mov op, v0"},
      {3646, "mov op, va0 | mov v0, op"},
      {3647, "mov op, vc[vt0.x]"},
      {3648, "mov vt0.x, va0 | mov op, vc[vt0.y]"},
      {3651, "mov va0, vc0"},
      {3656, "tld vt0, va0, vs4 <2d>", 4},
      {3657, "mov v8, va0", 1},
      {3657, "mov v8, va0", 2, Profile::standardConstrained},
      {3658, "mov op, va8"},
      {3658, "mov op, vc[va8.x]"},
      {3659, "m44 op, va0, vc125", 1},
      {3659, "mov op, vc250", 3},
      {3660, "mov op1, va0"},
      {3661, "mov vt7, va0", 1, Profile::baselineConstrained},
      {3661, "mov vt8, va0", 1},
      {3689, "m44 op, va0, vc0.xyz"},
      {3725, kPlainVertex, 2, Profile::baselineExtended},
      {3725, kPlainVertex, 4, Profile::standardExtended},
      {3751, "ife va0.x, vc0.x | mov op, va0 | eif"},
      {3786, "mov iid, va0", 3},
      {3804, "tld vt0, va0, vs0 <anisotropic2x>", 4},
      {kAccepted, kPlainVertex, 0},
      {kAccepted, "m44 op, va0, vc124 | mov vt7, va7 | mov v0, vt7", 1, Profile::baseline},
      {kAccepted, "mov op.xy, va0 | mov op.zw, va15 | mov v0, vc[iid.x+200] | mov v9, vc249", 3},
      {kAccepted, "mov op, va0 | mov v0, iid", 1},
      {kAccepted, "mov vt0.x, va0 | mov op, vc[vt0.x] | ife vc0.x, vc1.x | mov v0, va0 | eif"},
      {kAccepted, "tld op, va0, vs3 <linear,miplinear> | mov v0, va0", 4},
  };
  for (const auto& [error, source, version, profile] : cases) {
    EXPECT_EQ(errorOf(vertexCode(source, version), fragmentCode(kPlainFragment, version), profile), error)
        << source;
  }
}

TEST(AgalValidator, JudgesFragmentPrograms) {
  const std::string open = "ife v0.x, fc0.x\n";
  const std::vector<TextCase> cases{
      {3623, "eif"},
      {3624, repeated(open, 5)},
      {3625, "kil fc0.x"},
      {3629, repeated("mov ft0, v0", 200) + kPlainFragment, 1},
      {3632, "m44 oc, fc0, v0"},
      {3634, "mov ft0, v0"},
      {3634, "mov oc1, v0"},
      {3638, "mov oc, fs0"},
      {3647, "add ft0, ft0, v0"},
      {3647, open + "mov ft0, v0 | eif | mov oc, ft0"},
      {3647, open + "mov ft0, v0 | els | mov ft1, ft0 | eif"},
      {3648, "mov ft0.xyz, v0 | dp3 oc, ft0, v0"},
      {3648, open + "mov ft0.x, v0 | els | mov ft0.y, v0 | eif | mov oc, ft0.xy"},
      {3649, "mov fs0, v0"},
      {3650, "mov v0, fc0"},
      {3652, "mov fc0, v0"},
      {3655, "mov oc, od"},
      {3656, "tex oc, v0, fs8 <2d>", 1},
      {3659, "mov oc, fc64"},
      {3660, "mov oc1, v0", 2, Profile::standardConstrained},
      {3662, "tex oc, v0, fs0 <cube,repeat>"},
      {3664, "tex oc, v0, fs0 <3d>"},
      {3668, "tex oc, v0, fs0 <centroid>"},
      {3696, "tex ft0, v0, fs0 <ignoresampler> | tex oc, v0, fs0 <ignoresampler,1>"},
      {3701, "mov oc.xyz, v0"},
      {3703, "kil v0"},
      {3703, "ife v0.x, fc0"},
      {3726, "els", 1},
      {3739, "mov oc, v0 |" + open + "mov ft0, v0"},
      {3741, open + "tex ft0, fc0, fs0 <2d> | eif"},
      {3742, open + "ddx ft0, v0 | eif"},
      {3744, "mov oc, v0 | mov oc, v0", 1},
      {3748, open + "eif"},
      {3748, open + "els"},
      {3748, open + "kil v0.x | els | eif"},
      {3749, "mov od.x, v0", 2, Profile::standardConstrained},
      {3749, "mov od1.x, v0"},
      {3751, open + "mov od.x, v0"},
      {3752, "els"},
      {3752, open + "kil v0.x | els | kil v0.y | els"},
      {3756, "mov od, v0"},
      {3758, "ife v0.x, v0.x"},
      {3775, "mov oc0, v0 | mov oc3, v0"},
      {kAccepted, repeated("mov ft0, v0", 199) + kPlainFragment, 1},
      {kAccepted, repeated(open, 4) + "tex ft0, v0, fs0 <2d>\n" + repeated("eif", 4) + kPlainFragment},
      {kAccepted, open + "mov ft0, v0 | els | mov ft0, fc0 | eif | mov oc, ft0"},
      {kAccepted, "mov ft0.xyz, v0 | dp3 oc, ft0.xyz, v0"},
      {kAccepted, "mov ft0, v0 | m44 oc, v0, ft0"},
      {kAccepted, "tex oc, fc63, fs15 <cube,video> | mov oc1, v0 | mov od.x, v0 | mov od.x, v0"},
  };
  for (const auto& [error, source, version, profile] : cases) {
    EXPECT_EQ(errorOf(vertexCode(kPlainVertex, version), fragmentCode(source, version), profile), error)
        << source;
  }
}

// Faults that text cannot express, each made by changing one byte of the first token.
TEST(AgalValidator, JudgesBits) {
  constexpr std::size_t kOpcode = 7;
  constexpr std::size_t kDestination = 11;
  constexpr std::size_t kFirst = 15;
  constexpr std::size_t kSecond = 23;
  const Bytecode vertex = vertexCode();
  const Bytecode fragment = fragmentCode();
  const Bytecode sampling = fragmentCode("tex oc, v0, fs0 <2d>");
  const std::vector<std::pair<int, Bytecode>> badVertex{
      {3622, patched(vertex, kOpcode, 0x1A)},
      {3631, fragment},
      {3640, patched(vertex, kFirst + 7, 0x80)},
      {3750, patched(vertex, kDestination + 3, 6)},
  };
  const std::vector<std::pair<int, Bytecode>> badFragment{
      {3615, {}},
      {3615, Bytecode(fragment.begin(), fragment.end() - 1)},
      {3616, patched(fragment, 0, 0xB0)},
      {3617, patched(fragment, 1, 5)},
      {3617, patched(fragment, 4, 0x80)},
      {3618, patched(fragment, 5, 0)},
      {3619, patched(fragment, 6, 2)},
      {3620, patched(fragment, kOpcode, 0x2F)},
      {3621, patched(fragment, kOpcode, 0x22)},
      {3621, patched(sampling, kOpcode, 0x26)},
      {3627, patched(fragmentCode("kil v0.x"), kDestination, 1)},
      {3630, vertex},
      {3636, patched(fragment, kSecond, 1)},
      {3639, patched(fragment, kFirst + 7, 0x80)},
      {3643, patched(fragment, kFirst + 2, 1)},
      {3645, patched(fragment, kFirst + 4, 0)},
      {3653, patched(fragmentCode("mov ft0, v0"), kDestination + 2, 0)},
      {3654, patched(fragment, kFirst + 7, 0x40)},
      {3654, patched(fragment, kDestination + 2, 0x1F)},
      {3655, patched(fragment, kDestination + 3, 8)},
      {3665, patched(sampling, kSecond + 7, 0x60)},
      {3666, patched(sampling, kSecond + 7, 0x03)},
      {3667, patched(sampling, kSecond + 6, 0x40)},
      {3693, patched(sampling, kSecond + 4, 1)},
      {3757, patched(fragment, 1, 3)},
      {3788, patched(fragment, kFirst + 4, 7)},
      {3803, patched(sampling, kOpcode, 0x2E)},
      {kAccepted, patched(sampling, kSecond + 5, 4)},
      {kAccepted, fragmentCode("mov oc, v0 | .bytes FFFFFF")},
  };
  for (const auto& [error, bytecode] : badVertex) EXPECT_EQ(errorOf(bytecode, fragment), error);
  for (const auto& [error, bytecode] : badFragment) EXPECT_EQ(errorOf(vertex, bytecode), error);
}

TEST(AgalValidator, MessagesSayWhere) {
  EXPECT_EQ(messageOf(vertexCode(), fragmentCode("mov ft0, v0 | tex oc, v0, fs0 <3d>")),
            "AGAL validation failed: Unknown sampler dimension 2 for source operand 2 at token 2 of fragment "
            "program.");
  EXPECT_EQ(
      messageOf(vertexCode("crs op, va0, va1"), fragmentCode()),
      "AGAL validation failed: The destination operand for the crs instruction must mask w (use .xyz or "
      "less) at token 1 of vertex program.");
  EXPECT_EQ(
      messageOf(vertexCode(), fragmentCode("mov oc, v3")),
      "AGAL linkage: Varying 3 is read in the fragment shader but not written to by the vertex shader.");
}

TEST(AgalUsage, CountsMatrixRowsAndIndirectReach) {
  const LinkedPrograms programs =
      validate(vertexCode("m44 op, iid, va2 | mov v0, vc[va0.x] | mov v2, va0"),
               fragmentCode("m34 ft0.xyz, v2, fc5 | kil ft0.x | tex oc, v0, fs3 <cube,-1> | mov od.x, v0"),
               Profile::standard);
  const Usage vertex = usageOf(programs.vertex);
  EXPECT_EQ(vertex.attributes, 0b111101);
  EXPECT_EQ(vertex.varyings, 0b101);
  EXPECT_EQ(vertex.constantCount, 250);
  EXPECT_TRUE(vertex.readsInstanceId && vertex.colourOutputs.none() && !vertex.discards);

  const Usage fragment = usageOf(programs.fragment);
  EXPECT_EQ(fragment.varyings, 0b101);
  EXPECT_EQ(fragment.constantCount, 8);
  EXPECT_EQ(fragment.colourOutputs, 1);
  EXPECT_TRUE(fragment.discards && fragment.writesDepth && !fragment.samplers[0]);
  EXPECT_TRUE(fragment.samplers[3] == (Sampler{3, -8, SamplerFormat::rgba, Dimension::cube, {}, false}));
}

}  // namespace
}  // namespace s3dref::agal
