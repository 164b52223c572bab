#pragma once

#include <sys/stat.h>

namespace s3dref {

// For the functions of files.h. Any thread may call them.
void noteFileRead(const struct stat& file);
void noteFileMade(const struct stat& file);
bool isGuardedInput(const struct stat& file);

}  // namespace s3dref
