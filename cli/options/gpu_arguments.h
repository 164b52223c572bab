#pragma once

#include "cli/options/arguments.h"
#include "oracle/gpu/gpu_model.h"

namespace s3dref::cli {

// --precision, --subpixel-bits and --samples, which describe the renderer being judged.
void declareGpu(Arguments& arguments, oracle::GpuChoice& gpu);
// The last alone.
void declareSamples(Arguments& arguments, oracle::GpuChoice& gpu, const char* help);

}  // namespace s3dref::cli
