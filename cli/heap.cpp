#include "cli/heap.h"

#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace s3dref::cli {

void tuneHeap() {
#ifdef __GLIBC__
  constexpr int kMebibyte = 1 << 20;
  constexpr int kHugePage = 2 * kMebibyte;
  constexpr int kAdvisedBytes = 128 * kMebibyte;
  mallopt(M_MMAP_THRESHOLD, 32 * kMebibyte);
  mallopt(M_TRIM_THRESHOLD, 2 * kAdvisedBytes);

  // Advice needs a mapping, so the heap grows once, by address space alone.
  char* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TOP_PAD, kAdvisedBytes);
  void* volatile block = std::malloc(kMebibyte);
  std::free(block);
  mallopt(M_TOP_PAD, kMebibyte);
  char* const end = static_cast<char*>(sbrk(0));

  // The first pages stay small, or a tiny scene would wait for a huge one to be cleared.
  char* const first = start + 2 * kHugePage - reinterpret_cast<std::uintptr_t>(start) % kHugePage;
  if (first < end) madvise(first, end - first, MADV_HUGEPAGE);
#endif
}

void shareHeapAmongThreads() {
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, 1);
#endif
}

}  // namespace s3dref::cli
