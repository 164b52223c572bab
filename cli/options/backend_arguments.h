#pragma once

#include "backends/registry.h"
#include "cli/options/arguments.h"

namespace s3dref::cli {

// --backend, for the commands that judge one.
void declareBackendName(Arguments& arguments, backends::BackendChoice& choice);
// --backend-arg, --backend-build and --backend-timeout.
void declareBackendOptions(Arguments& arguments, backends::BackendChoice& choice);

}  // namespace s3dref::cli
