#pragma once

#include <sys/stat.h>

namespace s3dref::scene {

// Keeps a program's outputs off its inputs. From this call on, writeFile refuses to replace a file that
// readFile or readTextFile has read, by whatever name or link, unless this process made it.
void guardInputs();

// For the functions of files.h. Any thread may call them.
void noteFileRead(const struct stat& file);
void noteFileMade(const struct stat& file);
bool isGuardedInput(const struct stat& file);

}  // namespace s3dref::scene
