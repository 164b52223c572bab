#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

// The running process and its surroundings.
namespace s3dref {

// For the start of main: a closed standard stream or a limit on file sizes then gives plain errors, and
// memory is quicker to get.
void prepareProcess();
// Those after the program's name, given main's. They are UTF-8 on Windows too.
std::vector<std::string> programArguments(int count, char** words);
// Gives later threads the main thread's heap. They would queue for it if each played a scene of its own.
void shareHeapAmongThreads();

// The only way to standard output from now on. What else is printed there goes to standard error.
std::FILE* takeStandardOutput();
// Whether standard error is a terminal that can redraw a line.
bool hasTerminal();

std::filesystem::path runningProgram();
// Of all threads. On Windows, std::clock tells the time of day instead.
double processorSeconds();
std::int64_t peakMemoryKilobytes();
bool isOnPath(std::string_view program);
bool canLoadLibrary(const char* name);

}  // namespace s3dref
