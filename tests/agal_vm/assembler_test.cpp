#include <gmock/gmock.h>

#include <random>

#include "agal_vm/bytecode.h"
#include "agal_vm/opcodes.h"
#include "agal_vm/text/heading.h"
#include "s3dref/agal.h"

namespace s3dref::agal {
namespace {

AgalAssembly assembled(std::string_view source, AgalDialect dialect = AgalDialect::strict) {
  return assembleAgal(headingOf(source).value_or(Heading{}).type, source, {1, dialect});
}

std::string syntaxErrorOf(std::string_view source, AgalDialect dialect = AgalDialect::strict) {
  try {
    assembled(source, dialect);
    return "no error";
  } catch (const AgalSyntaxError& error) {
    return error.what();
  }
}

using TextPairs = std::vector<std::pair<std::string_view, std::string_view>>;

TEST(AgalAssembler, LaysOutTokensAsTheFormatSays) {
  const std::vector<std::pair<std::string_view, Token>> cases{
      {"m44 op, va0, vc0", {0x18, 0x030F0000, 0x00000000'E4000000, 0x00000001'E4000000}},
      {"mov vt0, vc[va1.y+6].zw", {0x00, 0x020F0000, 0x80010001'FE060001, 0}},
      {"tex ft1, v0, fs2 <cube,linear,miplinear>",
       {0x28, 0x020F0001, 0x00000004'E4000000, 0x12001005'00000002}},
      {"tex oc, v1.yx, fs0 <dxt5 wrap ignoresampler -1.5>",
       {0x28, 0x030F0000, 0x00000004'01000001, 0x00140205'00F40000}},
      {"kil ft3.w", {0x27, 0, 0x00000002'FF000003, 0}},
  };
  for (const auto& [source, token] : cases) {
    EXPECT_TRUE(readToken(assembled(source).bytecode, 0) == token) << source;
    EXPECT_TRUE(readToken(assembled(source, AgalDialect::adobe).bytecode, 0) == token) << source;
    EXPECT_TRUE(encode(decode(token)) == token) << source;
  }
}

TEST(AgalAssembler, ReadsTextAsPeopleWriteIt) {
  const TextPairs same{
      {"\xEF\xBB\xBFmov op, va0\r\n\r\n\tmov v0, va1 // a | b\r\n", "mov op, va0\nmov v0, va1"},
      {"mov op, va0 | mov v0, va1 |", "mov op, va0\nmov v0, va1"},
      {"mov op va0;\nmov vi0,va1,", "mov vo, va0\nmov i0, va1"},
      {"mov ft0.rgb, v0.a", "mov ft0.xyz, v0.wwww"},
      {"mov vt.zxx, vc[ va0.x + 5 ]", "mov vt0.xz, vc[va0.x+5]"},
      {"mov op, vc[iid.x+3]", "mov op, vc[iid0.x+3]"},
      {"tex oc, v0, fs0<linear nearest,+.26>", "tex oc, v0, fs0 <0.25>"},
      {"tex ft0, v0, fs0 <cube>|tex oc, v0, fs1", "tex ft0, v0, fs0 <cube>|tex oc, v0, fs1 <cube>"},
  };
  for (const auto& [written, meant] : same)
    EXPECT_EQ(assembled(written).bytecode, assembled(meant).bytecode) << written;
}

TEST(AgalAssembler, WarnsOfColourSwizzles) {
  const AgalAssembly assembly = assembled("\nmov oc, v0.bgra");
  ASSERT_EQ(assembly.warnings.size(), 1);
  EXPECT_EQ(assembly.warnings[0].line, 2);
  EXPECT_EQ(assembly.warnings[0].message, "Adobe's assembler ignores '.bgra'; write '.zyxw'");
}

TEST(AgalAssembler, NamesThePlaceAndCauseOfAnError) {
  const TextPairs errors{
      {"mov op, va0\r\n\r\n  mvo v0, va1", "line 3, column 3: unknown opcode 'mvo'; did you mean 'mov'?"},
      {"mov op, va0 | MOV v0, va1", "line 1, column 15: unknown opcode 'MOV'; did you mean 'mov'?"},
      {"tex oc, v0, fs0 <2d,bilinear>", "column 21: unknown sampler flag 'bilinear'; did you mean 'linear'?"},
      {"mov op, VA0", "column 9: unknown register 'VA'; did you mean 'va'?"},
      {"mov op, -va0", "column 9: AGAL cannot negate"},
      {"mov op, va0.xyzwx", "column 13: '.xyzwx' is not"},
      {"mov op, va0.xg", "column 13: '.xg' is not"},
      {"mov op, va0 .x", "column 13: expected a register, not '.'"},
      {"mov op, va0; mov v0, va1", "column 14: expected a new line or '|'"},
      {"mov op, va0 <linear>", "column 13: expected a new line"},
      {"mov op, vc[5]", "column 12: expected a register, not '5'"},
      {"mov op, vc[va0+2]", "column 15: expected the index's component"},
      {"mov op, vc[va0.x-1]", "column 17: expected '+' and an offset, or ']', not '-'"},
      {"mov op, vc[va0.x+256]", "column 18: the offset 256 is above 255"},
      {"mov vc[va0.x], va0", "column 5: a destination cannot be indexed"},
      {"mov oc, fc[v0.x]", "column 11: only 'vc' can be indexed"},
      {"add op, va0", "column 1: 'add' takes 3 operands, not 2"},
      {"mov op, fc0", "column 9: 'fc' is only for fragment programs"},
      {"kil va0.x", "'kil' is only for fragment programs"},
      {"ddx oc, v0", "'ddx' needs AGAL version 2"},
      {"mov op, vc128", "the last in version 1 is vc127"},
      {"mov op, vc99999999999999999999", "out of range"},
      {"tex oc, v0, ft0 <2d>", "column 13: the third operand must be a sampler"},
      {"tex oc, v0, fs0 <2d", "column 20: expected a sampler flag or '>'"},
      {"tex oc, v0, fs0 <16>", "the LOD bias 16 is outside"},
      {"mov op,\xC2\xA0va0", "not the byte 0xC2"},
      {".bytes 0A1", "column 10: a byte is two hexadecimal digits"},
  };
  for (const auto& [source, message] : errors) {
    EXPECT_THAT(syntaxErrorOf(source), testing::HasSubstr(std::string(message)));
  }
}

TEST(AgalAssembler, KeepsAdobesQuirksOnRequest) {
  const TextPairs quirks{
      {"MOV op, va0\nmvo op, va0\nmove op, va1", "mov op, va1"},
      {"sub op -va0 -va1;", "sub op, va0, va1"},
      {"add ft0.rgb, v0.XY, v1 .x", "add ft0, v0, v1"},
      {"add op, va0.xyzzy, va1.yZ", "add op, va0.xyzz, va1.y"},
      {"mov op, vc[5]", "mov op, vc0"},
      {"mov op, vc[va.x+3].y", "mov op, vc[va3.x+3].y"},
      {"tex oc, v0, ft1.x <2,Linear>", "tex oc, v0, fs1 <2d>"},
      {"tex oc, v0, fs0 <17> linear", "tex oc, v0, fs0 <linear,-15>"},
      {"tex oc, v0, fs0 <-0x2>", "tex oc, v0, fs0 <-2>"},
      {"mov ft0, v0 <cube>\ntex oc, v0, fs0", "mov ft0, v0\ntex oc, v0, fs0 <cube>"},
  };
  for (const auto& [written, meant] : quirks) {
    EXPECT_EQ(assembled(written, AgalDialect::adobe).bytecode, assembled(meant).bytecode) << written;
  }
  for (const char* source : {"mov op, va0 | mov v0, va1", "mov op, vc[va0.x + 5]", "mov op, vc[va0+2]",
                             "mov op, VA0", "mov op, va0 # first", "mov op, vc4[va0.x]"}) {
    EXPECT_NE(syntaxErrorOf(source, AgalDialect::adobe), "no error") << source;
  }
}

TEST(AgalDisassembler, PrintsTheShortestUsualForm) {
  const std::string text =
      "// fragment program, version 2\n"
      "tex ft0, v0.xy, fs1 <cube,linear,miplinear,clamp,dxt1,ignoresampler,-0.125>\n"
      "ifg ft0.w, fc63.x\n"
      "crs ft1.xyz, ft0.zyx, v9.xxyz\n"
      "eif\n"
      ".bytes 00000000 01000F03 400000E4 01000000 00000000 00000000  // mov oc1, fc64\n"
      ".bytes 0102  // less than a token; the player ignores it\n";
  EXPECT_EQ(disassembleAgal(assembleAgal(ProgramType::fragment, text, {2}).bytecode), text);
  EXPECT_THROW(disassembleAgal(std::vector<std::uint8_t>{0xA0, 1, 0}), std::invalid_argument);
  EXPECT_THROW(disassembleAgal(std::vector<std::uint8_t>(31)), std::invalid_argument);
}

// Mostly well formed for its program type, so that text and not only .bytes is exercised.
Instruction plausibleInstruction(std::mt19937& random, ProgramType type) {
  const auto below = [&](unsigned count) { return static_cast<std::uint8_t>(random() % count); };
  const auto reg = [&] {
    return Register{static_cast<RegisterType>(below(8) == 0 ? below(8) : 1 + below(2)), below(8)};
  };
  const auto source = [&] {
    return Source{reg(), below(256), type == ProgramType::vertex && below(4) == 0, below(4),
                  below(256) - 128};
  };
  const SamplerState state{WrapMode{below(4)}, TextureFilter{below(6)}, MipFilter{below(3)}};
  return {kOpcodes[below(kOpcodes.size())].opcode,
          {reg(), static_cast<std::uint8_t>(1 + below(15))},
          source(),
          source(),
          {below(4), below(256) - 128, SamplerFormat{below(4)}, Dimension{below(3)}, state, below(2) == 0}};
}

TEST(AgalDisassembler, AnyProgramReassemblesToTheSameBytes) {
  std::mt19937 random(1);
  int plain = 0;
  for (int round = 0; round < 3000; ++round) {
    const auto type = static_cast<ProgramType>(round % 2);
    std::vector<std::uint8_t> bytecode =
        encode(Program{type, round % 5, {plausibleInstruction(random, type)}});
    if (round % 3 == 0) bytecode[kHeaderBytes + random() % kTokenBytes] ^= 1 << random() % 8;

    const std::string text = disassembleAgal(bytecode);
    const Heading heading = headingOf(text).value();
    ASSERT_EQ(assembleAgal(heading.type, text, {heading.version}).bytecode, bytecode) << text;
    if (text.find(".bytes") != std::string::npos) continue;
    ++plain;
    ASSERT_EQ(assembleAgal(type, text, {heading.version, AgalDialect::adobe}).bytecode, bytecode) << text;
  }
  EXPECT_GT(plain, 1500);
}

TEST(AgalAssembler, MangledTextIsAssembledOrRefused) {
  const std::string sound = "m44 op, va0.xyz, vc[va1.x+12] | tld v0.rg, va1, vs0 <2d,-1.5> // end\n.bytes 00";
  std::mt19937 random(2);
  int refused = 0;
  for (int round = 0; round < 2000; ++round) {
    std::string source = sound.substr(0, 1 + random() % sound.size());
    source[random() % source.size()] =
        round % 4 == 0 ? static_cast<char>(random()) : sound[random() % sound.size()];
    try {
      EXPECT_EQ(assembled(source, static_cast<AgalDialect>(round % 2)).bytecode[0], kMagic);
    } catch (const AgalSyntaxError& error) {
      ++refused;
      EXPECT_LE(error.diagnostic().column, source.size() + 1) << source;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace s3dref::agal
