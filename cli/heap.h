#pragma once

namespace s3dref::cli {

// A short run spends a third of its time on page faults. This asks glibc to reuse freed memory, and Linux for
// huge pages. It is only advice, so failures are ignored, and other systems do without.
void tuneHeap();

// Gives later threads that heap too. They would queue for it if each played a scene of its own.
void shareHeapAmongThreads();

}  // namespace s3dref::cli
