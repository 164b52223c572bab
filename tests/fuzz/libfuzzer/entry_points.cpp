// What libFuzzer calls. S3DREF_FUZZ_TARGET names the target; without one, the program lists them. If they are
// set, its seeds go to the folder S3DREF_FUZZ_SEEDS, and it ends after S3DREF_FUZZ_SECONDS.
#include <fmt/format.h>
#include <pthread.h>
#include <sanitizer/common_interface_defs.h>
#include <sys/resource.h>

#include <cstdlib>
#include <cstring>
#include <random>

#include "base/os/files.h"
#include "tests/fuzz/libfuzzer/word_mutation.h"
#include "tests/fuzz/target.h"

namespace {

const s3dref::fuzz::Target* chosenTarget = nullptr;

// libFuzzer's own limit goes by the clock, so a busy machine would fuzz less than an idle one.
void stopIfTimeIsUp(bool accepted) {
  static const char* const limit = std::getenv("S3DREF_FUZZ_SECONDS");
  static std::uint64_t inputs = 0;
  static std::uint64_t acceptedInputs = 0;
  acceptedInputs += accepted ? 1 : 0;
  if (++inputs % 64 != 0 || limit == nullptr) return;
  long seconds = 0;
  for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    seconds += usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
  }
  if (seconds < std::stol(limit)) return;
  fmt::print(stderr, "no finding in {} s of processor time: {} inputs, {} accepted\n", seconds, inputs,
             acceptedInputs);
  std::_Exit(0);
}

}  // namespace

extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t mostBytes);

int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  using namespace s3dref;
  const char* name = std::getenv("S3DREF_FUZZ_TARGET");
  if (name == nullptr || !fuzz::targets().contains(name)) {
    for (const auto& entry : fuzz::targets()) fmt::print("{}\n", entry.first);
    std::exit(name == nullptr ? 0 : 2);
  }
  chosenTarget = &fuzz::targets().at(name);
  if (const char* folder = std::getenv("S3DREF_FUZZ_SEEDS")) {
    int number = 0;
    for (const fuzz::Seed& seed : chosenTarget->seeds())
      s3dref::writeFile(fmt::format("{}/{}", folder, number++), seed.input);
  }
  // JPEG XR is decoded in a child process, whose death is an ordinary error and no finding.
  pthread_atfork(nullptr, nullptr, [] { __sanitizer_set_death_callback(nullptr); });
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  stopIfTimeIsUp(chosenTarget->run({reinterpret_cast<const char*>(data), size}).has_value());
  return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t mostBytes,
                                    unsigned seed) {
  std::minstd_rand random(seed);
  if (chosenTarget->form == s3dref::fuzz::Form::text && random() % 5 != 0) {
    const std::string text = s3dref::fuzz::mutateWords({data, data + size}, random);
    if (text.size() <= mostBytes) {
      std::memcpy(data, text.data(), text.size());
      return text.size();
    }
  }
  return LLVMFuzzerMutate(data, size, mostBytes);
}

}  // extern "C"
