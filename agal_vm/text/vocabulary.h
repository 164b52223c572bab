#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "agal_vm/bytecode.h"

// The words of AGAL text. Where two mean the same, the disassembler prints the first.
namespace s3dref::agal {

inline constexpr std::string_view kComponentLetters = "xyzw";
inline constexpr std::string_view kBytesDirective = ".bytes";
inline constexpr std::array<std::string_view, 2> kProgramTypeNames{"vertex", "fragment"};

struct RegisterName {
  std::string_view name;
  RegisterType type;
  std::optional<ProgramType> only;

  constexpr bool suits(ProgramType program) const { return only.value_or(program) == program; }
};

inline constexpr auto kRegisterNames = std::to_array<RegisterName>({
    {"va", RegisterType::attribute, ProgramType::vertex},
    {"vc", RegisterType::constant, ProgramType::vertex},
    {"fc", RegisterType::constant, ProgramType::fragment},
    {"vt", RegisterType::temporary, ProgramType::vertex},
    {"ft", RegisterType::temporary, ProgramType::fragment},
    {"op", RegisterType::output, ProgramType::vertex},
    {"vo", RegisterType::output, ProgramType::vertex},
    {"oc", RegisterType::output, ProgramType::fragment},
    {"fo", RegisterType::output, ProgramType::fragment},
    {"v", RegisterType::varying, std::nullopt},
    {"vi", RegisterType::varying, std::nullopt},
    {"fi", RegisterType::varying, std::nullopt},
    {"i", RegisterType::varying, std::nullopt},
    {"vs", RegisterType::sampler, ProgramType::vertex},
    {"fs", RegisterType::sampler, ProgramType::fragment},
    {"od", RegisterType::depthOutput, ProgramType::fragment},
    {"fd", RegisterType::depthOutput, ProgramType::fragment},
    {"iid", RegisterType::instanceId, ProgramType::vertex},
});

struct SamplerFlag {
  std::string_view name;
  Field field;
  int value;

  // Special flags add up; any other replaces its field.
  constexpr bool isSpecial() const { return field.shift == field::kSpecial.shift; }
  constexpr std::uint64_t appliedTo(std::uint64_t sampler) const {
    return (isSpecial() ? sampler : sampler & ~field.mask()) | field.holding(value);
  }
};

inline constexpr auto kSamplerFlags = std::to_array<SamplerFlag>({
    {"2d", field::kDimension, 0},
    {"cube", field::kDimension, 1},
    {"3d", field::kDimension, 2},
    {"nearest", field::kFilter, 0},
    {"linear", field::kFilter, 1},
    {"anisotropic2x", field::kFilter, 2},
    {"anisotropic4x", field::kFilter, 3},
    {"anisotropic8x", field::kFilter, 4},
    {"anisotropic16x", field::kFilter, 5},
    {"mipnone", field::kMipmap, 0},
    {"nomip", field::kMipmap, 0},
    {"mipnearest", field::kMipmap, 1},
    {"miplinear", field::kMipmap, 2},
    {"clamp", field::kWrap, 0},
    {"repeat", field::kWrap, 1},
    {"wrap", field::kWrap, 1},
    {"clamp_u_repeat_v", field::kWrap, 2},
    {"repeat_u_clamp_v", field::kWrap, 3},
    {"rgba", field::kFormat, 0},
    {"dxt1", field::kFormat, 1},
    {"compressed", field::kFormat, 1},
    {"dxt5", field::kFormat, 2},
    {"compressedalpha", field::kFormat, 2},
    {"video", field::kFormat, 3},
    {"centroid", field::kSpecial, 1},
    {"single", field::kSpecial, 2},
    {"ignoresampler", field::kSpecial, kIgnoreSamplerFlag},
});

// Null if the table has no such entry.
template <class Entry, std::size_t size>
const Entry* findNamed(const std::array<Entry, size>& table, std::string_view name) {
  for (const Entry& entry : table) {
    if (entry.name == name) return &entry;
  }
  return nullptr;
}

template <class Entry, std::size_t size>
std::vector<std::string_view> namesIn(const std::array<Entry, size>& table) {
  std::vector<std::string_view> names;
  names.reserve(size);
  for (const Entry& entry : table) names.push_back(entry.name);
  return names;
}

}  // namespace s3dref::agal
