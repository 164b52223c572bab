#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace s3dref {

// Names the arithmetic that decides a frame's bits. It rises only when a wrong result is corrected.
inline constexpr int kRulesRevision = 1;

enum class EngineKind : std::uint8_t { fast, reference };

enum class InstructionSet : std::uint8_t { avx512, avx2, sse4, neon, scalar };

// Those that this build can run on this CPU, best first.
std::vector<InstructionSet> availableInstructionSets();

// How frames are computed. No option changes their bits.
struct EngineOptions {
  EngineKind kind = EngineKind::fast;
  int threads = 0;                                              // 0: one for each core
  std::optional<InstructionSet> instructionSet = std::nullopt;  // by default the best available
};

}  // namespace s3dref
