#pragma once

namespace s3dref::cli {

// A short run spends a third of its time on page faults. This asks glibc to reuse freed memory, and Linux for
// huge pages. It is only advice, so failures are ignored, and other systems do without.
void tuneHeap();

}  // namespace s3dref::cli
