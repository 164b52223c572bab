#pragma once

#include "base/os/system_files.h"

namespace s3dref {

// For the functions of files.h. Any thread may call them.
void noteFileRead(const FileStatus& file);
void noteFileMade(const FileStatus& file);
bool isGuardedInput(const FileStatus& file);

}  // namespace s3dref
