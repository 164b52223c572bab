#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <vector>

namespace s3dref {

// It may rely on nothing but its input: on Windows it runs in a fresh process, before any global is
// constructed.
using IsolatedWork = void (*)(std::span<const std::uint8_t> input, std::span<std::uint8_t> output);

// Runs code that may crash or loop for ever, in a child process. Once it has finished, crashed or used up its
// processor time, gives its output, which starts as zeros.
std::vector<std::uint8_t> runIsolated(IsolatedWork work, std::span<const std::uint8_t> input,
                                      std::size_t outputSize, std::chrono::seconds limit);

}  // namespace s3dref
