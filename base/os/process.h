#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string_view>

// The running process and its surroundings.
namespace s3dref {

// For the start of main: a closed standard stream or a limit on file sizes then gives plain errors, and
// memory is quicker to get.
void prepareProcess();
// Gives later threads the main thread's heap. They would queue for it if each played a scene of its own.
void shareHeapAmongThreads();

// The only way to standard output from now on. What else is printed there goes to standard error.
std::FILE* takeStandardOutput();
// Whether standard error is a terminal that can redraw a line.
bool hasTerminal();

std::filesystem::path runningProgram();
std::int64_t peakMemoryKilobytes();
bool isOnPath(std::string_view program);
bool isWritable(const std::filesystem::path& path);
bool canLoadLibrary(const char* name);

}  // namespace s3dref
