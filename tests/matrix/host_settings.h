#pragma once

#include <string>
#include <string_view>

// What a program that embeds s3dref may have changed.
namespace s3dref::test {

// "plain", "flush-to-zero", "round-up", "round-down", "round-to-zero" or "decimal-comma". Throws unless the
// change shows in this thread's arithmetic or formatting.
void applyHostSetting(std::string_view name);

// Tells the settings apart by their effects.
std::string observeHostSettings();

}  // namespace s3dref::test
