#include <stdexcept>

#include "rasterizer/fast/pass.h"

namespace s3dref::raster::fast {

// Each is simd/worker.cpp, compiled for that instruction set.
// clang-format off
namespace avx512 { std::unique_ptr<Worker> makeWorker(); }
namespace avx2 { std::unique_ptr<Worker> makeWorker(); }
namespace sse4 { std::unique_ptr<Worker> makeWorker(); }
namespace neon { std::unique_ptr<Worker> makeWorker(); }
namespace scalar { std::unique_ptr<Worker> makeWorker(); }
// clang-format on

namespace {

struct Variant {
  InstructionSet instructionSet;
  WorkerMaker makeWorker;
};

// The features are those that Highway's targets of these names enable.
std::vector<Variant> runnableVariants() {
  std::vector<Variant> variants;
#ifdef __x86_64__
  __builtin_cpu_init();
  [[maybe_unused]] const bool hasSse4 =
      __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  [[maybe_unused]] const bool hasAvx2 = hasSse4 && __builtin_cpu_supports("avx2") &&
                                        __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi") &&
                                        __builtin_cpu_supports("bmi2");
#endif
#ifdef S3DREF_HAS_AVX512
  if (hasAvx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd")) {
    variants.push_back({InstructionSet::avx512, avx512::makeWorker});
  }
#endif
#ifdef S3DREF_HAS_AVX2
  if (hasAvx2) variants.push_back({InstructionSet::avx2, avx2::makeWorker});
#endif
#ifdef S3DREF_HAS_SSE4
  if (hasSse4) variants.push_back({InstructionSet::sse4, sse4::makeWorker});
#endif
#ifdef S3DREF_HAS_NEON
  variants.push_back({InstructionSet::neon, neon::makeWorker});
#endif
#ifdef S3DREF_HAS_SCALAR
  variants.push_back({InstructionSet::scalar, scalar::makeWorker});
#endif
  return variants;
}

}  // namespace

WorkerMaker workerMakerFor(std::optional<InstructionSet> wanted) {
  for (const Variant& variant : runnableVariants()) {
    if (!wanted || variant.instructionSet == *wanted) return variant.makeWorker;
  }
  throw std::invalid_argument("this CPU or build lacks the instruction set that was asked for");
}

}  // namespace s3dref::raster::fast

std::vector<s3dref::InstructionSet> s3dref::availableInstructionSets() {
  std::vector<InstructionSet> sets;
  for (const auto& variant : raster::fast::runnableVariants()) sets.push_back(variant.instructionSet);
  return sets;
}
